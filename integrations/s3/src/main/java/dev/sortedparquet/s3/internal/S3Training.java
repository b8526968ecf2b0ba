package dev.sortedparquet.s3.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.SSLContext;

/**
 * Stands in for a bucket, so that the launcher can archive the classes that a job in S3 loads. No request leaves the process.
 * It runs the class that its first argument names, with the others. The bucket has the files of the folder that the last one
 * names, and forgets what is written to it.
 */
public final class S3Training {
    private static final String ENDPOINT = "http://localhost";
    private static final String OBJECT =
            "<Contents><Key>%s</Key><Size>%s</Size><ETag>1</ETag><LastModified>2026-01-01T00:00:00.000Z</LastModified></Contents>";

    private S3Training() {}

    public static void main(String[] arguments)
            throws IOException, ReflectiveOperationException, GeneralSecurityException {
        System.setProperty("aws.endpointUrlS3", ENDPOINT);
        System.setProperty("aws.region", "us-east-1");
        System.setProperty("aws.accessKeyId", "none");
        System.setProperty("aws.secretAccessKey", "none");
        System.setProperty("sortedparquet.training.bucket", "s3://training");
        // These load the classes of TLS, HTTP and sockets, and connect to nothing.
        SSLContext.getDefault().getSocketFactory();
        URI.create("https://localhost").toURL().openConnection();
        new Socket().close();
        File folder = new File(arguments[arguments.length - 1]);
        URL.setURLStreamHandlerFactory(scheme -> scheme.startsWith("http") ? new Handler(folder) : null);
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, (Object)
                Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    private static final class Handler extends URLStreamHandler {
        private final File folder;

        Handler(File folder) {
            this.folder = folder;
        }

        @Override
        protected URLConnection openConnection(URL url) {
            return new Exchange(url, folder);
        }

        @Override
        protected URLConnection openConnection(URL url, Proxy proxy) {
            return openConnection(url);
        }
    }

    private static final class Exchange extends HttpURLConnection {
        private final File folder;
        private byte[] body = {};

        Exchange(URL url, File folder) {
            super(url);
            this.folder = folder;
            responseCode = HTTP_OK;
        }

        @Override
        public void connect() throws IOException {
            String range = getRequestProperty("Range");
            if (range != null) {
                String[] ends = range.split("[=-]", -1);
                body = Arrays.copyOfRange(
                        Files.readAllBytes(new File(folder, new File(url.getPath()).getName()).toPath()),
                        Integer.parseInt(ends[1]),
                        Integer.parseInt(ends[2]) + 1);
                return;
            }
            StringBuilder answer = new StringBuilder("<Result xmlns='s3'><IsTruncated>false</IsTruncated>"
                    + "<EncodingType>url</EncodingType><UploadId>1</UploadId><ETag>1</ETag>");
            if (Objects.toString(url.getQuery()).matches(".*prefix=(&.*)?")) {
                for (File file : requireNonNull(folder.listFiles(File::isFile))) {
                    answer.append(OBJECT.formatted(file.getName(), file.length()));
                }
                answer.append("<CommonPrefixes><Prefix>folder/</Prefix></CommonPrefixes>");
            }
            body = answer.append("</Result>").toString().getBytes(UTF_8);
        }

        @Override
        public Map<String, List<String>> getHeaderFields() {
            return Map.of(
                    "ETag", List.of("1"),
                    "Date", List.of("Thu, 01 Jan 2026 00:00:00 GMT"),
                    "Last-Modified", List.of("Thu, 01 Jan 2026 00:00:00 GMT"),
                    "Content-Length", List.of(Integer.toString(body.length)));
        }

        @Override
        public InputStream getInputStream() {
            return new ByteArrayInputStream(body);
        }

        @Override
        public OutputStream getOutputStream() {
            return OutputStream.nullOutputStream();
        }

        @Override
        public void disconnect() {}

        @Override
        public boolean usingProxy() {
            return false;
        }
    }
}
