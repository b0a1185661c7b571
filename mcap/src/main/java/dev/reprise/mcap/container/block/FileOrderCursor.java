package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Holds one block at a time. */
final class FileOrderCursor extends CheckedCursor {
  private final FrameTable table = new FrameTable();
  private final Iterator<PlacedBlock> remaining;
  private @Nullable Channel[] wanted = {};
  private long firstLocator;
  private int nextRow;

  FileOrderCursor(ReadPlan pass) {
    super(pass);
    remaining = pass.blocks().iterator();
  }

  @Override
  @Nullable Frame advance() {
    while (true) {
      while (nextRow < table.size()) {
        int row = nextRow++;
        Channel channel = wanted[table.channelId(row)];
        if (channel != null) {
          return table.frame(row, channel, firstLocator + row);
        }
      }
      if (!remaining.hasNext()) {
        return null;
      }
      PlacedBlock block = remaining.next();
      pass.load(block, table);
      wanted = pass.wanted(block);
      firstLocator = block.locator(0);
      nextRow = 0;
    }
  }

  @Override
  void release() {
    table.close();
  }
}
