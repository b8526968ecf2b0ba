package dev.sortedparquet.s3.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpConfigurationOption;
import software.amazon.awssdk.http.urlconnection.ProxyConfiguration;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.utils.AttributeMap;

/** The SDK's light HTTP client, which takes a fifth of a second to set up TLS. That is done while the SDK starts, or not at all. */
final class Connections implements SdkHttpClient {
    private final CompletableFuture<SdkHttpClient> client;

    private Connections(AttributeMap defaults) {
        client = CompletableFuture.supplyAsync(
                () -> UrlConnectionHttpClient.builder().buildWithDefaults(defaults));
    }

    /** {@code plain} says that the endpoint has no TLS. */
    static SdkHttpClient of(AttributeMap defaults, boolean plain) {
        if (!plain || ProxyConfiguration.builder().build().host() != null) {
            return new Connections(defaults);
        }
        AttributeMap options = defaults.merge(SdkHttpConfigurationOption.GLOBAL_HTTP_DEFAULTS);
        return UrlConnectionHttpClient.create(uri -> open(uri, options));
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return client.join().prepareRequest(request);
    }

    @Override
    public void close() {
        client.join().close();
    }

    private static HttpURLConnection open(URI uri, AttributeMap options) {
        try {
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
            connection.setConnectTimeout(
                    (int) requireNonNull(options.get(SdkHttpConfigurationOption.CONNECTION_TIMEOUT))
                            .toMillis());
            connection.setReadTimeout((int) requireNonNull(options.get(SdkHttpConfigurationOption.READ_TIMEOUT))
                    .toMillis());
            return connection;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
