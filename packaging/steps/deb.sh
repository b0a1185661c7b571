# shellcheck shell=bash
# Wraps the desktop image as a Debian package. It has no maintainer scripts: the desktop's own
# triggers register the menu entry, the icon and the file type.

# make_deb ROOT IMAGE VERSION FOLDER GZIP_LEVEL
make_deb() {
  local linux=$1/packaging/linux icons=$1/icons image=$2 version=$3 folder=$4 gzip_level=$5
  local tree=$folder/deb share=$folder/deb/usr/share architecture size_kib
  architecture=$(dpkg --print-architecture)

  mkdir -p "$tree"/{DEBIAN,usr/bin,usr/lib} "$share/doc/reprise"
  cp -Rp "$image" "$tree/usr/lib/reprise"
  mv "$tree"/usr/lib/reprise/share/* "$share"
  rmdir "$tree/usr/lib/reprise/share"
  ln -s ../lib/reprise/bin/reprise "$tree/usr/bin/reprise"
  install -D -m 644 "$linux/reprise.desktop" "$share/applications/reprise.desktop"
  install -D -m 644 "$linux/reprise.xml" "$share/mime/packages/reprise.xml"
  install -D -m 644 "$icons/reprise.svg" "$share/icons/hicolor/scalable/apps/reprise.svg"
  install -D -m 644 "$icons/reprise.png" "$share/icons/hicolor/256x256/apps/reprise.png"
  install -m 644 "$linux/copyright" "$share/doc/reprise"

  size_kib=$(du -sk "$tree/usr" | cut -f1)
  # For dpkg, 1.0~rc1 comes before 1.0, and 1.0-rc1 after it.
  sed "s/@VERSION@/${version//-/\~}/; s/@ARCHITECTURE@/$architecture/; s/@SIZE_KIB@/$size_kib/" \
    "$linux/control" >"$tree/DEBIAN/control"
  (cd "$tree" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
  dpkg-deb --root-owner-group -Zgzip "-z$gzip_level" --build "$tree" \
    "$folder/reprise_${version}_$architecture.deb" >/dev/null
}
