package lockfit;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Calls a Java or Kotlin solution that has been compiled to a jar. README.md has the protocol. */
final class Driver {
    private static final int MOST_FRAMES = 12;

    private final String function;
    private final Map<String, byte[]> classes = new TreeMap<>();
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final PrintStream errors = printer(FileDescriptor.err);

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(printer(FileDescriptor.out));
        System.setErr(printer(FileDescriptor.err));
        new Driver(arguments[0], arguments[1]).serve(requests, !arguments[2].equals("isolated"));
        System.exit(0);
    }

    /** Closing it leaves the pipe open. */
    private static PrintStream printer(FileDescriptor file) throws IOException {
        return new PrintStream(new FileOutputStream(file), true, "UTF-8") {
            @Override
            public void close() {}
        };
    }

    private static void reply(PrintStream to, String line) {
        to.print("\n\u001elockfit " + line + "\n");
    }

    private Driver(String jarPath, String function) throws IOException {
        this.function = function;
        try (ZipFile jar = new ZipFile(jarPath)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String path = entry.getName();
                // Kotlin's library is loaded once, from the class path.
                if (path.endsWith(".class") && !path.matches("(kotlin|META-INF)/.*")) {
                    byte[] code = new byte[(int) entry.getSize()];
                    new DataInputStream(jar.getInputStream(entry)).readFully(code);
                    classes.put(path.replaceFirst("\\.class$", "").replace('/', '.'), code);
                }
            }
        }
    }

    private void serve(BufferedReader requests, boolean shared) throws Exception {
        Class<?> owner;
        try {
            owner = findOwner();
            if (owner == null) {
                errors.println("no class has a method " + function + "(int[][] key, int[][] lock)");
                reply(errors, "missing");
                return;
            }
            newReceiver(solutionOf(owner));
        } catch (ReflectiveOperationException | LinkageError error) {
            printError(error);
            reply(errors, "unloadable");
            return;
        }
        reply(printer(FileDescriptor.out), "ready");
        reply(errors, "ready");
        for (String request; (request = requests.readLine()) != null; ) {
            reply(errors, answer(shared ? owner : new FreshLoader().loadClass(owner.getName()), request));
        }
    }

    /** The class with the method: the only one, or else the one named Solution. Null if none. */
    private Class<?> findOwner() throws ReflectiveOperationException {
        ClassLoader loader = new FreshLoader();
        List<Class<?>> owners = new ArrayList<>();
        for (String name : classes.keySet()) {
            Class<?> candidate = loader.loadClass(name);
            if (solutionOf(candidate) != null) {
                if (candidate.getSimpleName().equals("Solution")) return candidate;
                owners.add(candidate);
            }
        }
        if (owners.size() <= 1) return owners.isEmpty() ? null : owners.get(0);
        throw new NoSuchMethodException("none is named Solution, and each has a method " + function + ": " + owners);
    }

    private Method solutionOf(Class<?> owner) {
        try {
            Method solution = owner.getDeclaredMethod(function, int[][].class, int[][].class);
            solution.setAccessible(true);
            return Modifier.isAbstract(solution.getModifiers()) ? null : solution;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    /** Runs the class's initializers, and makes an instance if the method needs one. */
    private static Object newReceiver(Method solution) throws ReflectiveOperationException {
        Class<?> owner = solution.getDeclaringClass();
        Class.forName(owner.getName(), true, owner.getClassLoader());
        if (Modifier.isStatic(solution.getModifiers())) return null;
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private String answer(Class<?> owner, String request) {
        String[] grids = request.split(" ");
        Object[] keyAndLock = {parse(grids[0]), parse(grids[1])};
        try {
            Method solution = solutionOf(owner);
            Object receiver = newReceiver(solution);
            long cpu = threads.getCurrentThreadCpuTime(), wall = System.nanoTime();
            Object value = solution.invoke(receiver, keyAndLock);
            wall = System.nanoTime() - wall;
            cpu = threads.getCurrentThreadCpuTime() - cpu;
            if (value instanceof Boolean) return value + " " + wall + " " + cpu;
            return "returned " + String.valueOf(value).replace('\n', ' ');
        } catch (ReflectiveOperationException | LinkageError error) {
            printError(error);
            // A class or a method that this JVM lacks is no fault of the solution's.
            Throwable cause = error.getCause();
            boolean lacking = cause instanceof NoClassDefFoundError || cause instanceof IncompatibleClassChangeError;
            return lacking ? "unloadable" : "crash";
        }
    }

    private static int[][] parse(String grid) {
        return Arrays.stream(grid.split(","))
                .map(row -> row.chars().map(cell -> cell - '0').toArray())
                .toArray(int[][]::new);
    }

    /** Prints an error with only the solution's own frames. */
    private void printError(Throwable error) {
        while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
            if (error.getCause() == null) break;
            error = error.getCause();
        }
        errors.println(error);
        Arrays.stream(error.getStackTrace())
                .filter(frame -> classes.containsKey(frame.getClassName()))
                .limit(MOST_FRAMES)
                .forEach(frame -> errors.println("    at " + frame));
    }

    /** Defines the solution's classes anew, and so gives them new static fields. */
    private final class FreshLoader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }
}
