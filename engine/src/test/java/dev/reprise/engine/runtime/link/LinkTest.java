package dev.reprise.engine.runtime.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.EOFException;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.lang.foreign.MemorySegment;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {
  private static final List<Channel> CHANNELS = List.of(new Channel(0, "/t", "", null, Map.of()));

  private SocketChannel childEnd;
  private Link<HostRequest, HostEvent> parent;

  @BeforeEach
  void connect(@TempDir Path folder) throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(folder.resolve("link")));
      childEnd = SocketChannel.open(server.getLocalAddress());
      parent = new Link<>(server.accept(), HostRequest.CODEC, HostEvent.CODEC);
    }
  }

  @AfterEach
  void disconnect() throws IOException {
    childEnd.close();
    parent.close();
  }

  @Test
  void eachKindOfMessageArrivesInOrder() throws IOException {
    MemorySegment data = MemorySegment.ofArray(new byte[] {1, 2, 3});
    try (var child = new Link<>(childEnd, HostEvent.CODEC, HostRequest.CODEC)) {
      child.writeText("hello");
      child.write(
          new HostEvent.Published(
              new Frame(CHANNELS.getFirst(), 7, -8, 9, data, Frame.NOT_STORED)));
      child.write(HostEvent.Idle.BETWEEN_STEPS);
      child.send(new HostEvent.CaptureAsked("why"));
    }

    assertThat(parent.readText()).isEqualTo("hello");
    Frame frame = ((HostEvent.Published) parent.receive(CHANNELS)).frame();
    assertThat(
            List.of(
                frame.sequence(),
                frame.logTimeNs(),
                frame.publishTimeNs(),
                frame.data().mismatch(data)))
        .containsExactly(7L, -8L, 9L, -1L);
    assertThat(parent.receive(CHANNELS)).isEqualTo(HostEvent.Idle.BETWEEN_STEPS);
    assertThat(parent.receive(CHANNELS)).isEqualTo(new HostEvent.CaptureAsked("why"));
    assertThatThrownBy(() -> parent.receive(CHANNELS)).isInstanceOf(EOFException.class);
  }

  @Test
  void aMessageOfAnotherFamilyIsRefused() throws IOException {
    new Link<>(childEnd, HostRequest.CODEC, HostRequest.CODEC).send(HostRequest.Command.STOP);

    assertThatThrownBy(() -> parent.receive(CHANNELS)).isInstanceOf(InvalidObjectException.class);
  }
}
