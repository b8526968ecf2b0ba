package dev.sortedparquet.storage.spi;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object store in which uploads can wait unseen, and writes can be conditional. It gets every way of replacing and adding to
 * a table. A status's key is the object's version, and every call costs a request.
 */
public interface BucketStore extends Store {
    /** An upload that has been neither completed nor aborted, by anyone. */
    record Unfinished(String file, String id) {}

    /** A small object, and its version. */
    record Note(byte[] bytes, String version) {}

    /** A store that equals this one, and keeps the answers that it gets. It goes on reading the versions that it first saw. */
    BucketStore look();

    /** Tells a {@link #look} that all below a folder will be listed, which one listing can answer. */
    void expectWalk(String folder) throws IOException;

    /** Tells a {@link #look} that each folder above a path will be asked about, so that it can list them side by side. */
    void expectAbove(String path);

    /** Tells a {@link #look} that these files will be opened in turn. */
    void expectReads(List<String> files);

    /** Opens the version that a status describes. Reading fails once another has taken its place. */
    RangeReader open(String file, FileStatus status);

    /** The files directly in a folder whose names start so. */
    List<FolderEntry> list(String folder, String start) throws IOException;

    /** The store's time as of its last answer, since this machine's clock may be off. */
    Instant now();

    /** Starts a set of uploads that hold at most so much memory together, which is {@link Uploads#MIN_BYTES} or more. */
    Uploads uploads(long memoryBytes);

    /** Those of the files whose paths start so. */
    List<Unfinished> unfinished(String start) throws IOException;

    void abort(List<Unfinished> uploads) throws IOException;

    /** Deletes files side by side. Those that are not there are no error. */
    void deleteAll(List<String> files) throws IOException;

    /** Null if there is no such file. */
    @Nullable
    Note readNote(String file) throws IOException;

    /**
     * Writes a file if it has this version, or for null if it is absent. Returns the new version, or null if it was otherwise.
     * No one else may ever write the same bytes, because they tell this write from another's when a reply is lost.
     */
    @Nullable
    String writeNote(String file, byte[] bytes, @Nullable String version) throws IOException;

    /** Deletes a file, unless it has another version by now. */
    void deleteNote(String file, String version) throws IOException;
}
