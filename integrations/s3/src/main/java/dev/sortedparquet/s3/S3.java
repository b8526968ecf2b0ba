package dev.sortedparquet.s3;

import dev.sortedparquet.s3.internal.Bucket;
import dev.sortedparquet.s3.internal.DefaultClient;
import dev.sortedparquet.s3.internal.S3Store;
import dev.sortedparquet.storage.Location;
import java.net.URI;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Places in S3 that are reached through a client of your own. Without one, {@code s3://} URIs work wherever a URI is taken.
 *
 * <pre>{@code
 * InputFiles logs = InputFiles.at(List.of(S3.location(client, "s3://lake/logs")));
 * SortedParquet.to(S3.location(client, "s3://lake/sorted.parquet"), options).sort(logs);
 * }</pre>
 */
public final class S3 {
    private static final Pattern PARTS = Pattern.compile("s3://([^/:@]+)(/.*)?", Pattern.DOTALL);

    private S3() {}

    /** A builder that is set up as the client of {@code s3://} URIs is, for a client that differs in a few settings. */
    public static S3ClientBuilder clientBuilder() {
        return DefaultClient.builder(null);
    }

    /** The same for another endpoint than the usual places have. */
    public static S3ClientBuilder clientBuilder(URI endpoint) {
        return DefaultClient.builder(Objects.requireNonNull(endpoint, "endpoint"));
    }

    /** The client is never closed. All after the bucket is taken as it is written, without escapes. */
    public static Location location(S3Client client, String uri) {
        Matcher parts = PARTS.matcher(uri);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "This is not a place in S3. Write s3://bucket/path, with no keys or port in it.");
        }
        return new Location(new S3Store(new Bucket(client, parts.group(1))), Objects.toString(parts.group(2), "/"))
                .normalize();
    }
}
