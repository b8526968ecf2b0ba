package dev.sortedparquet.loopback;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLServerSocket;

/**
 * Stands before an HTTP server, counts its requests, and delays or spoils them. It works on sockets, because a signed request
 * must keep its Host, and a reply must be able to stop anywhere.
 */
public final class FaultyProxy implements Closeable {
    private static final int BUFFER_BYTES = 256 << 10;

    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "proxy");
        thread.setDaemon(true);
        return thread;
    });
    private final int serverPort;
    private final List<Request> requests = new ArrayList<>();
    private final AtomicLong replyBytes = new AtomicLong();
    private volatile Rule rule = request -> Fault.NONE;

    /** {@code line} is like {@code GET /bucket/key?query}, and {@code number} counts from 0. */
    public record Request(int number, String line, List<String> headers) {
        /** Empty if there is none. */
        public String header(String name) {
            return headers.stream()
                    .filter(header -> header.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                    .map(header -> header.substring(name.length() + 1).strip())
                    .findFirst()
                    .orElse("");
        }
    }

    /** What becomes of a request. With a status, the server never sees it. */
    public record Fault(String name, int status, String header) {
        public static final Fault NONE = new Fault("none", 0, "");
        public static final Fault FAILED = new Fault("InternalError", 500, "");
        public static final Fault THROTTLED = new Fault("SlowDown", 503, "");

        /** Half of the reply's body arrives. */
        public static final Fault CUT = new Fault("cut", 0, "");

        /** The server acts, and no reply arrives. */
        public static final Fault LOST = new Fault("lost", 0, "");
    }

    /** It may take its time. */
    public interface Rule {
        Fault of(Request request) throws IOException, InterruptedException;
    }

    public FaultyProxy(URI server) throws IOException {
        this(server, ServerSocketFactory.getDefault());
    }

    /** With a factory of TLS, its endpoint is an https one. */
    public FaultyProxy(URI server, ServerSocketFactory sockets) throws IOException {
        listener = sockets.createServerSocket(0, 200, InetAddress.getLoopbackAddress());
        serverPort = server.getPort();
        threads.execute(this::accept);
    }

    public URI endpoint() {
        return URI.create(
                (listener instanceof SSLServerSocket ? "https" : "http") + "://127.0.0.1:" + listener.getLocalPort());
    }

    /** Starts the counts again. */
    public synchronized void follow(Rule next) {
        rule = next;
        requests.clear();
        replyBytes.set(0);
    }

    public synchronized List<Request> requests() {
        return List.copyOf(requests);
    }

    public long replyBytes() {
        return replyBytes.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException e) {
            // It was closed.
        }
    }

    private synchronized Request count(List<String> head) {
        Request request =
                new Request(requests.size(), head.get(0).replace(" HTTP/1.1", ""), head.subList(1, head.size()));
        requests.add(request);
        return request;
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            Request request = count(readHead(in));
            Fault fault = rule.of(request);
            if (!request.header("Expect").isEmpty()) {
                out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8));
            }
            long length =
                    request.header("Content-Length").isEmpty() ? 0 : Long.parseLong(request.header("Content-Length"));
            if (fault.status() == 0) {
                forward(request, in, length, out, fault);
                return;
            }
            in.skipNBytes(length);
            String body = request.line().startsWith("HEAD")
                    ? ""
                    : "<Error><Code>" + fault.name() + "</Code><Message>" + request.header("Authorization")
                            + "</Message></Error>";
            out.write(("HTTP/1.1 " + fault.status() + " Fault\r\n"
                            + (fault.header().isEmpty() ? "" : fault.header() + "\r\n")
                            + "Connection: close\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                    .getBytes(UTF_8));
        } catch (IOException | InterruptedException e) {
            // One side has gone, which the other now sees.
        }
    }

    private void forward(Request request, InputStream in, long length, OutputStream out, Fault fault)
            throws IOException {
        try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            server.setTcpNoDelay(true);
            StringBuilder head = new StringBuilder(request.line()).append(" HTTP/1.1\r\nConnection: close\r\n");
            request.headers().stream()
                    .filter(header -> !header.matches("(?i)(Connection|Expect):.*"))
                    .forEach(header -> head.append(header).append("\r\n"));
            server.getOutputStream().write(head.append("\r\n").toString().getBytes(UTF_8));
            copy(in, whileItListens(server.getOutputStream()), length);
            InputStream reply = new BufferedInputStream(server.getInputStream());
            List<String> lines = readHead(reply);
            lines.add(1, "Connection: close");
            byte[] start = (String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8);
            if (fault.equals(Fault.NONE)) {
                out.write(start);
                replyBytes.addAndGet(copy(reply, out, Long.MAX_VALUE));
                return;
            }
            byte[] body = reply.readAllBytes();
            if (fault.equals(Fault.CUT)) {
                out.write(start);
                out.write(body, 0, body.length / 2);
            }
        }
    }

    /** A server can refuse a request by its head and hang up. Its reply must still reach the client. */
    private static OutputStream whileItListens(OutputStream server) {
        return new FilterOutputStream(server) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                try {
                    out.write(bytes, offset, length);
                } catch (IOException e) {
                    out = OutputStream.nullOutputStream();
                }
            }
        };
    }

    private static long copy(InputStream in, OutputStream out, long most) throws IOException {
        byte[] buffer = new byte[(int) Math.min(most, BUFFER_BYTES)];
        long copied = 0;
        while (copied < most) {
            int count = in.read(buffer, 0, (int) Math.min(buffer.length, most - copied));
            if (count < 0) {
                break;
            }
            out.write(buffer, 0, count);
            copied += count;
        }
        return copied;
    }

    private static List<String> readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.length() < 4 || head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return new ArrayList<>(head.toString().strip().lines().toList());
    }
}
