package dev.sortedparquet.s3.internal;

import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.utils.DateUtils;

/** Sets up what the first requests need while the client is built. Each would otherwise do its share in turn, as the job waits. */
final class WarmUp {
    private WarmUp() {}

    @SuppressWarnings("FutureReturnValueIgnored") // What fails here fails again in a request, which reports it.
    static void start() {
        Requests.start(() -> {
            try {
                return touch();
            } catch (GeneralSecurityException | XMLStreamException e) {
                return List.of();
            }
        });
    }

    /** In the order of need. */
    private static List<Object> touch() throws GeneralSecurityException, XMLStreamException {
        Mac signer = Mac.getInstance("HmacSHA256");
        signer.init(new SecretKeySpec(new byte[1], signer.getAlgorithm()));
        return List.of(
                ListObjectsV2Request.builder().build(),
                DateUtils.parseRfc1123Date("Thu, 01 Jan 2026 00:00:00 GMT"),
                XMLInputFactory.newInstance()
                        .createXMLEventReader(new StringReader("<a/>"))
                        .nextTag(),
                ListObjectsV2Response.builder().build(),
                S3Object.builder().build(),
                GetObjectRequest.builder().build(),
                GetObjectResponse.builder().build(),
                DateUtils.parseRfc822Date("Thu, 01 Jan 2026 00:00:00 GMT"),
                PutObjectRequest.builder().build(),
                PutObjectResponse.builder().build(),
                CompleteMultipartUploadRequest.builder().build(),
                CompleteMultipartUploadResponse.builder().build(),
                DeleteObjectRequest.builder().build());
    }
}
