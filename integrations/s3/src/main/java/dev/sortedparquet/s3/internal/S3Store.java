package dev.sortedparquet.s3.internal;

import dev.sortedparquet.storage.spi.BucketStore;
import dev.sortedparquet.storage.spi.FileStatus;
import dev.sortedparquet.storage.spi.FolderEntry;
import dev.sortedparquet.storage.spi.NewFile;
import dev.sortedparquet.storage.spi.RangeReader;
import dev.sortedparquet.storage.spi.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsRequest;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.utils.Md5Utils;

/** A bucket as a store. Two are equal if they have the same bucket and client. */
public final class S3Store implements BucketStore {
    static final int PAGE_KEYS = 1000;

    private final Bucket bucket;

    /** Both are null unless this is a look. */
    private final @Nullable KeptAnswers answers;

    private final @Nullable ObjectEnds ends;

    public S3Store(Bucket bucket) {
        this(bucket, null, null);
    }

    private S3Store(Bucket bucket, @Nullable KeptAnswers answers, @Nullable ObjectEnds ends) {
        this.bucket = bucket;
        this.answers = answers;
        this.ends = ends;
    }

    @Override
    public String root() {
        return bucket.root();
    }

    @Override
    public BucketStore look() {
        return new S3Store(bucket, new KeptAnswers(bucket), new ObjectEnds(bucket));
    }

    @Override
    public @Nullable FileStatus status(String path) throws IOException {
        return answers == null ? ask(path).orElse(null) : answers.status(path, () -> ask(path));
    }

    @Override
    public List<FolderEntry> list(String folder) throws IOException {
        return answers == null ? list(folder, "") : answers.list(folder);
    }

    @Override
    public List<FolderEntry> list(String folder, String start) throws IOException {
        String prefix = Bucket.prefix(folder);
        return KeptAnswers.entries(KeptAnswers.within(
                prefix, bucket.rest(prefix + start, false, bucket.page(prefix + start, false, null, PAGE_KEYS))));
    }

    @Override
    public void expectWalk(String folder) throws IOException {
        if (answers != null) {
            answers.walk(folder);
        }
    }

    @Override
    public void expectAbove(String path) {
        if (answers != null) {
            answers.expectAbove(path);
        }
    }

    @Override
    public void expectReads(List<String> files) {
        if (answers != null && ends != null) {
            List<ObjectEnds.Expected> known = new ArrayList<>();
            for (String file : files) {
                FileStatus status = answers.listed(file);
                if (status != null && status.size() > 0) {
                    known.add(new ObjectEnds.Expected(file, status));
                }
            }
            ends.expect(known);
        }
    }

    @Override
    public RangeReader open(String file) throws IOException {
        FileStatus status = status(file);
        if (status == null || !status.isFile()) {
            throw new NoSuchFileException(root() + file);
        }
        return open(file, status);
    }

    @Override
    public RangeReader open(String file, FileStatus status) {
        return new ObjectReader(bucket, ends == null ? new ObjectEnds(bucket) : ends, file, status);
    }

    @Override
    public InputStream stream(String path) throws IOException {
        throw new NoSuchFileException(root() + path);
    }

    @Override
    public NewFile create(String file) {
        return new S3Uploads(bucket, 2 * Uploads.MIN_BYTES).alone(file, true);
    }

    @Override
    public NewFile overwrite(String file) {
        return new S3Uploads(bucket, 2 * Uploads.MIN_BYTES).alone(file, false);
    }

    @Override
    public Uploads uploads(long memoryBytes) {
        return new S3Uploads(bucket, memoryBytes);
    }

    @Override
    public boolean delete(String path) throws IOException {
        boolean there = bucket.head(path) != null;
        deleteAll(List.of(path));
        return there;
    }

    /** One by one, because a batch needs a checksum that stores disagree on, and cannot name every key. */
    @Override
    public void deleteAll(List<String> files) throws IOException {
        Requests.forEach(files, file -> delete(file, null));
    }

    @Override
    public List<Unfinished> unfinished(String start) throws IOException {
        List<Unfinished> uploads = new ArrayList<>();
        ListMultipartUploadsRequest.Builder request =
                ListMultipartUploadsRequest.builder().bucket(bucket.name()).prefix(Bucket.key(start));
        ListMultipartUploadsResponse page;
        do {
            page = bucket.call(start, () -> bucket.client().listMultipartUploads(request.build()));
            page.uploads().forEach(upload -> uploads.add(new Unfinished("/" + upload.key(), upload.uploadId())));
            request.keyMarker(page.nextKeyMarker()).uploadIdMarker(page.nextUploadIdMarker());
        } while (bucket.required(page.isTruncated()));
        return uploads;
    }

    @Override
    public void abort(List<Unfinished> uploads) throws IOException {
        Requests.forEach(uploads, upload -> Multipart.abort(bucket, upload.file(), upload.id()));
    }

    @Override
    public Instant now() {
        return bucket.now();
    }

    @Override
    public @Nullable Note readNote(String file) throws IOException {
        try {
            ResponseBytes<GetObjectResponse> note = bucket.call(
                    file,
                    () -> bucket.client()
                            .getObjectAsBytes(
                                    request -> request.bucket(bucket.name()).key(Bucket.key(file))));
            boolean whole = Objects.equals(note.response().contentLength(), (long) note.asByteArrayUnsafe().length);
            return new Note(
                    note.asByteArrayUnsafe(),
                    Bucket.quoted(bucket.required(whole ? note.response().eTag() : null)));
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    @Override
    public @Nullable String writeNote(String file, byte[] bytes, @Nullable String version) throws IOException {
        PutObjectRequest request = PutObjectRequest.builder()
                .bucket(bucket.name())
                .key(Bucket.key(file))
                .contentMD5(Md5Utils.md5AsBase64(bytes))
                .ifNoneMatch(version == null ? "*" : null)
                .ifMatch(version)
                .build();
        try {
            return Bucket.quoted(bucket.required(bucket.call(
                            file, () -> bucket.client().putObject(request, RequestBody.fromBytes(bytes)))
                    .eTag()));
        } catch (IOException e) {
            Note there = readNote(file);
            if (there != null && Arrays.equals(there.bytes(), bytes)) {
                return there.version();
            }
            if (e instanceof FileAlreadyExistsException || e instanceof NoSuchFileException) {
                return null;
            }
            throw e;
        }
    }

    @Override
    public void deleteNote(String file, String version) throws IOException {
        Requests.forEach(List.of(file), note -> {
            try {
                delete(note, version);
            } catch (FileAlreadyExistsException e) {
                // It is another's by now.
            }
        });
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof S3Store store && bucket.equals(store.bucket);
    }

    @Override
    public int hashCode() {
        return bucket.hashCode();
    }

    private void delete(String file, @Nullable String version) throws IOException {
        try {
            bucket.send(
                    file,
                    () -> bucket.client()
                            .deleteObject(request -> request.bucket(bucket.name())
                                    .key(Bucket.key(file))
                                    .ifMatch(version)));
        } catch (NoSuchFileException e) {
            // That is what was wanted.
        }
    }

    /** A policy that grants a folder's contents can refuse the folder's own name. */
    private Optional<FileStatus> ask(String path) throws IOException {
        HeadObjectResponse head = null;
        AccessDeniedException refusal = null;
        try {
            head = path.equals("/") ? null : bucket.head(path);
        } catch (AccessDeniedException e) {
            refusal = e;
        }
        boolean maybeFolder = head == null || head.contentLength() == 0;
        if (maybeFolder
                && (!bucket.page(Bucket.prefix(path), false, null, 1).entries().isEmpty() || path.equals("/"))) {
            return Optional.of(Bucket.FOLDER);
        }
        // Where listing is allowed only under some prefixes, a missing object is refused too.
        if (refusal != null && isListed(path)) {
            throw refusal;
        }
        return Optional.ofNullable(head).map(S3Store::statusOf);
    }

    /** False too for the name of a prefix whose contents alone are granted. */
    private boolean isListed(String path) throws IOException {
        try {
            return bucket.page(path, false, null, 1).entries().containsKey(path);
        } catch (AccessDeniedException e) {
            return false;
        }
    }

    private static FileStatus statusOf(HeadObjectResponse head) {
        return Bucket.status(head.contentLength(), head.lastModified(), head.eTag());
    }
}
