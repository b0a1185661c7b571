package dev.reprise.engine.runtime.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SharedRingTest {
  private static final List<Channel> CHANNELS = List.of(new Channel(0, "/t", "", null, Map.of()));

  @Property(tries = 8, seed = "11", edgeCases = EdgeCasesMode.NONE)
  void givesEveryFrameEvenAfterItsWriterHasDied(@ForAll long seed) throws Exception {
    int[] lengths =
        new Random(seed)
            .ints(300, 0, 1 << 30)
            .map(any -> any % 50 == 0 ? any % (6 << 20) : any % 40_000)
            .toArray();
    try (ScratchFolder folder = ScratchFolder.create("ring");
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      Path file = folder.path().resolve("ring");
      SharedRing.create(file);
      server.bind(UnixDomainSocketAddress.of(folder.path().resolve("wake")));
      CompletableFuture<Void> written =
          CompletableFuture.runAsync(
              () -> {
                try (SocketChannel wakeSocket = SocketChannel.open(server.getLocalAddress())) {
                  SharedRing writer = new SharedRing(file, wakeSocket);
                  for (int i = 0; i < lengths.length; i++) {
                    writer.send(
                        new HostEvent.Published(
                            new Frame(
                                CHANNELS.getFirst(),
                                i,
                                2,
                                3,
                                content(lengths[i]),
                                Frame.NOT_STORED)));
                  }
                } catch (IOException failure) {
                  throw new UncheckedIOException(failure);
                }
              });
      try (SocketChannel wakeSocket = server.accept()) {
        SharedRing reader = new SharedRing(file, wakeSocket);
        for (int i = 0; i < lengths.length; i++) {
          Frame frame = ((HostEvent.Published) reader.receive(CHANNELS)).frame();
          assertThat(List.of(frame.sequence(), frame.data().mismatch(content(lengths[i]))))
              .containsExactly((long) i, -1L);
        }
        assertThatThrownBy(() -> reader.receive(CHANNELS)).isInstanceOf(EOFException.class);
      }
      written.join();
    }
  }

  private static MemorySegment content(int lengthBytes) {
    byte[] bytes = new byte[lengthBytes];
    for (int i = 0; i < lengthBytes; i += 997) {
      bytes[i] = (byte) (i + lengthBytes);
    }
    return MemorySegment.ofArray(bytes);
  }
}
