depends: [../../lib/geometry]
