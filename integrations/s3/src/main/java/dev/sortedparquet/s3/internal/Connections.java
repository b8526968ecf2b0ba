package dev.sortedparquet.s3.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.URI;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpConfigurationOption;
import software.amazon.awssdk.http.urlconnection.ProxyConfiguration;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.utils.AttributeMap;

/**
 * The SDK's light HTTP client, on connections that are opened here. Left to itself, it sends a body in writes of 4 KiB, and takes a
 * fifth of a second to set up TLS, even for an endpoint that has none.
 */
final class Connections implements SdkHttpClient {
    private final AttributeMap options;

    /** Java uses a connection again only with the same factory. */
    private @Nullable SSLSocketFactory tls;

    private Connections(AttributeMap defaults) {
        options = defaults.merge(SdkHttpConfigurationOption.GLOBAL_HTTP_DEFAULTS);
    }

    /** {@code plain} says that the endpoint has no TLS. A proxy is left to the SDK. */
    @SuppressWarnings("FutureReturnValueIgnored") // What fails here fails again in a request, which reports it.
    static SdkHttpClient of(AttributeMap defaults, boolean plain) {
        // The scheme chooses between HTTP_PROXY and HTTPS_PROXY.
        ProxyConfiguration proxy =
                ProxyConfiguration.builder().scheme(plain ? "http" : "https").build();
        if (proxy.host() != null) {
            return UrlConnectionHttpClient.builder().proxyConfiguration(proxy).buildWithDefaults(defaults);
        }
        Connections connections = new Connections(defaults);
        if (!plain) {
            Requests.start(connections::tls);
        }
        return connections;
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        HttpURLConnection connection = open(request.httpRequest().getUri());
        connection.setDoOutput(request.contentStreamProvider().isPresent());
        ExecutableHttpRequest bodiless = UrlConnectionHttpClient.create(uri -> connection)
                .prepareRequest(HttpExecuteRequest.builder()
                        .request(request.httpRequest())
                        .build());
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                if (request.contentStreamProvider().isPresent()) {
                    send(request.contentStreamProvider().get(), connection);
                }
                return bodiless.call();
            }

            @Override
            public void abort() {
                bodiless.abort();
            }
        };
    }

    @Override
    public void close() {}

    private HttpURLConnection open(URI uri) {
        try {
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
            connection.setConnectTimeout(millis(SdkHttpConfigurationOption.CONNECTION_TIMEOUT));
            connection.setReadTimeout(millis(SdkHttpConfigurationOption.READ_TIMEOUT));
            if (connection instanceof HttpsURLConnection secure) {
                secure.setSSLSocketFactory(tls());
            }
            return connection;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int millis(SdkHttpConfigurationOption<Duration> option) {
        return (int) requireNonNull(options.get(option)).toMillis();
    }

    private synchronized SSLSocketFactory tls() throws IOException {
        try {
            tls = tls != null ? tls : SSLContext.getDefault().getSocketFactory();
            return tls;
        } catch (NoSuchAlgorithmException e) {
            throw new IOException("Java cannot set up TLS: " + e.getCause(), e);
        }
    }

    private static void send(ContentStreamProvider body, HttpURLConnection connection) throws IOException {
        OutputStream out;
        try {
            out = connection.getOutputStream();
        } catch (ProtocolException e) {
            // The server has refused the request by its head, and its reply says why.
            return;
        }
        InputStream in = body.newStream();
        byte[] buffer = new byte[UploadBuffers.PIECE_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            out.write(buffer, 0, count);
        }
    }
}
