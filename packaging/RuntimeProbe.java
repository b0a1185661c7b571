import com.github.luben.zstd.Zstd;
import java.awt.image.BufferedImage;
import java.sql.DriverManager;
import javax.imageio.ImageIO;
import javax.xml.stream.XMLOutputFactory;
import net.jpountz.lz4.LZ4Factory;

/** Uses what a package could lack without the demo noticing: native libraries and JDK modules. */
void main() throws Exception {
  Zstd.compress(new byte[64]);
  LZ4Factory.nativeInstance();
  DriverManager.getConnection("jdbc:sqlite::memory:").close();
  XMLOutputFactory.newFactory();
  Class.forName("java.net.http.HttpClient");
  BufferedImage picture = new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB);
  ImageIO.write(picture, "png", new ByteArrayOutputStream());
  ImageIO.write(picture, "jpeg", new ByteArrayOutputStream());

  Path mapped = Path.of("/proc/self/maps");
  if (Files.exists(mapped) && Files.readString(mapped).contains("libX11")) {
    throw new IllegalStateException("writing a picture loaded X11, which a bare CI image lacks");
  }
  IO.println("the runtime is complete");
}
