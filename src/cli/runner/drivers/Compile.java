package lockfit;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * {@code Compile SOURCE JAR}: javac, but a public class need not be named after its file, and no
 * class name has to be a file name that the locale can spell.
 */
final class Compile {
    public static void main(String[] arguments) throws IOException {
        Path source = Paths.get(arguments[0]);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            System.err.println("the java on the PATH has no compiler: put a JDK's first");
            System.exit(1);
        }
        boolean compiled;
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(Paths.get(arguments[1])));
                Writer errors = new OutputStreamWriter(System.err, StandardCharsets.UTF_8)) {
            JavaFileManager files = into(jar, javac.getStandardFileManager(null, null, null));
            Iterable<String> options = Arrays.asList("-nowarn", "-proc:none");
            compiled = javac.getTask(errors, files, null, options, null, Arrays.asList(anyName(source))).call();
        }
        System.exit(compiled ? 0 : 1);
    }

    private static JavaFileObject anyName(Path source) {
        return new SimpleJavaFileObject(source.toUri(), Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
                return new String(Files.readAllBytes(source), StandardCharsets.UTF_8);
            }

            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
    }

    private static JavaFileManager into(ZipOutputStream jar, JavaFileManager files) {
        return new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, Kind kind, FileObject source) {
                return new SimpleJavaFileObject(source.toUri(), kind) {
                    @Override
                    public OutputStream openOutputStream() throws IOException {
                        jar.putNextEntry(new ZipEntry(name.replace('.', '/') + kind.extension));
                        return new FilterOutputStream(jar) {
                            @Override
                            public void close() throws IOException {
                                jar.closeEntry();
                            }
                        };
                    }
                };
            }
        };
    }
}
