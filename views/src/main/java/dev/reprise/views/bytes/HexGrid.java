package dev.reprise.views.bytes;

/** Where bytes lie in a pane of a given size. Characters are shown where they fit beside them. */
record HexGrid(int bytesPerRow, int visibleRows, boolean showsCharacters) {
  static final int TITLE_PIXELS = 28;
  static final int ROW_PIXELS = 20;
  static final int OFFSETS_PIXELS = 66;
  static final int CELL_PIXELS = 20;
  static final int CHARACTER_PIXELS = 8;

  static HexGrid fitting(double widthPixels, double heightPixels) {
    double room = widthPixels - OFFSETS_PIXELS - 4;
    int bytesPerRow = room >= 16 * CELL_PIXELS ? 16 : room >= 8 * CELL_PIXELS ? 8 : 4;
    return new HexGrid(
        bytesPerRow,
        Math.max(1, (int) (heightPixels - TITLE_PIXELS - 4) / ROW_PIXELS),
        room >= bytesPerRow * (CELL_PIXELS + CHARACTER_PIXELS) + CELL_PIXELS);
  }

  double xOf(int frameOffset) {
    return OFFSETS_PIXELS + (frameOffset % bytesPerRow) * CELL_PIXELS;
  }

  double characterXOf(int frameOffset) {
    return OFFSETS_PIXELS
        + (bytesPerRow + 1) * CELL_PIXELS
        + (frameOffset % bytesPerRow) * CHARACTER_PIXELS;
  }

  double yOf(int frameOffset, int topRow) {
    int row = frameOffset / bytesPerRow - topRow;
    return TITLE_PIXELS + 4 + row * ROW_PIXELS;
  }

  /** -1 beside the bytes. */
  int offsetAt(double x, double y, int topRow) {
    double column = (x - OFFSETS_PIXELS) / CELL_PIXELS;
    double row = (y - TITLE_PIXELS - 4) / ROW_PIXELS;
    return column < 0 || column >= bytesPerRow || row < 0
        ? -1
        : ((int) row + topRow) * bytesPerRow + (int) column;
  }
}
