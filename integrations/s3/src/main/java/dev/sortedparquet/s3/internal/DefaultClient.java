package dev.sortedparquet.s3.internal;

import dev.sortedparquet.runtime.spi.IoFailures;
import dev.sortedparquet.storage.spi.Store;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.endpoint.AwsClientEndpointProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The one client of a process's {@code s3://} URIs, set up from the SDK's usual places. */
public final class DefaultClient {
    private static @Nullable S3Client shared;

    private DefaultClient() {}

    static synchronized Store store(String bucket) throws IOException {
        try {
            if (shared == null) {
                WarmUp.start();
                shared = builder(null).build();
            }
            return new S3Store(new Bucket(shared, bucket));
        } catch (SdkException | IllegalArgumentException | IllegalStateException e) {
            // The SDK's message can quote a line of the credentials file.
            throw IoFailures.diagnosed(
                    "the AWS settings cannot be read",
                    "Check that AWS_ENDPOINT_URL is like https://host:port, the other AWS_ variables, and the files in ~/.aws.");
        }
    }

    /** Other servers have no host name for each bucket, seldom mind the region, and do not all take the SDK's trailing checksums. */
    public static S3ClientBuilder builder(@Nullable URI ownEndpoint) {
        Optional<URI> endpoint = Optional.ofNullable(ownEndpoint)
                .or(() -> AwsClientEndpointProvider.builder()
                        .serviceEndpointOverrideEnvironmentVariable("AWS_ENDPOINT_URL_S3")
                        .serviceEndpointOverrideSystemProperty("aws.endpointUrlS3")
                        .serviceProfileProperty("s3")
                        .resolveFromOverrides());
        boolean custom = endpoint.isPresent();
        boolean plain = endpoint.filter(uri -> "http".equals(uri.getScheme())).isPresent();
        Region region = regionOf(
                custom
                        ? new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
                        : new DefaultAwsRegionProviderChain());
        return S3Client.builder()
                .endpointOverride(ownEndpoint)
                .httpClientBuilder(defaults -> Connections.of(defaults, plain))
                .region(region == null ? Region.US_EAST_1 : region)
                .crossRegionAccessEnabled(region == null && !custom)
                .forcePathStyle(custom)
                // Over plain http, signing a part in chunks costs both sides more than signing it whole.
                .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
    }

    private static @Nullable Region regionOf(AwsRegionProvider provider) {
        try {
            return provider.getRegion();
        } catch (SdkClientException e) {
            return null;
        }
    }
}
