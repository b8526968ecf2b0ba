package dev.sortedparquet.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortedparquet.runtime.spi.IoFailures;
import dev.sortedparquet.storage.internal.local.LocalStore;
import dev.sortedparquet.storage.spi.FileStatus;
import dev.sortedparquet.storage.spi.FolderEntry;
import dev.sortedparquet.storage.spi.FolderStore;
import dev.sortedparquet.storage.spi.Store;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder in a store, whether or not it exists.
 *
 * @param path has slashes between its names and none at its end. Only a local one can be relative
 */
public record Location(Store store, String path) {
    public static Location of(Path path) {
        LocalStore store = LocalStore.of(path.getFileSystem());
        return new Location(store, store.names().text(path));
    }

    /**
     * A local path, or a URI with a scheme. As in {@code hadoop fs}, the URI's path is taken as it is written: a space, a
     * percent sign or a question mark is part of a name. It reads what {@link #toString} writes.
     */
    public static Location parse(String argument) throws IOException {
        return StoreLookup.parse(argument);
    }

    /** As {@link #parse}, for what must be on this machine. It is empty for any other store, which is not reached. */
    public static Optional<Path> parseLocal(String argument) throws IOException {
        return StoreLookup.isLocal(argument) ? parse(argument).localPath() : Optional.empty();
    }

    /** The URI's percent escapes are decoded. Without a scheme it is a local path. */
    public static Location of(URI uri) throws IOException {
        return StoreLookup.of(uri);
    }

    /** The same as a path of {@code java.nio.file}, if it is one. */
    public Optional<Path> localPath() {
        return store instanceof LocalStore local ? Optional.of(local.names().path(path)) : Optional.empty();
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Null for the root, and for a relative path of one name. */
    public @Nullable Location parent() {
        int slash = path.lastIndexOf('/');
        return slash < 0 || path.length() == rootLength()
                ? null
                : new Location(store, path.substring(0, Math.max(slash, rootLength())));
    }

    /** What is in this folder by a name, or by several with slashes between them. No name gives the folder itself. */
    public Location resolve(String names) {
        return names.isEmpty() ? this : new Location(store, prefix() + names);
    }

    public Location sibling(String name) {
        return new Location(store, path.substring(0, path.lastIndexOf('/') + 1) + name);
    }

    /** Whether this is the folder or lies below it, going by their names alone. */
    public boolean isWithin(Location folder) {
        return store.equals(folder.store) && (path.equals(folder.path) || path.startsWith(folder.prefix()));
    }

    /** The names that lead here from a folder that this {@link #isWithin}. */
    public String relativeTo(Location folder) {
        return path.substring(Math.min(path.length(), folder.prefix().length()));
    }

    public Location absolute() {
        return rootLength() > 0
                ? this
                : localPath().map(local -> of(local.toAbsolutePath())).orElse(this);
    }

    /** Without the names {@code .} and {@code ..}, whatever links there are. */
    public Location normalize() {
        Deque<String> kept = new ArrayDeque<>();
        for (String name : path.substring(rootLength()).split("/", -1)) {
            boolean up = name.equals("..");
            if (up && !kept.isEmpty() && !kept.getLast().equals("..")) {
                kept.removeLast();
            } else if (!name.isEmpty() && !name.equals(".") && !(up && rootLength() > 0)) {
                kept.add(name);
            }
        }
        return new Location(store, path.substring(0, rootLength()) + String.join("/", kept));
    }

    /** See {@link Store#real}. */
    public Location real() throws IOException {
        return new Location(store, store.real(path));
    }

    /** See {@link Store#status}. */
    public @Nullable FileStatus status() throws IOException {
        return store.status(path);
    }

    /** Whether anything has this name. As in the next three, a store that cannot say is an error with a remedy. */
    public boolean exists() throws IOException {
        return is(status -> true);
    }

    public boolean isFile() throws IOException {
        return is(FileStatus::isFile);
    }

    public boolean isFolder() throws IOException {
        return is(FileStatus::isFolder);
    }

    public boolean isLink() throws IOException {
        return is(FileStatus::link);
    }

    /** A folder's entries, in the order of their names' UTF-8 bytes. */
    public List<FolderEntry> list() throws IOException {
        List<FolderEntry> entries = new ArrayList<>(store.list(path));
        entries.sort((a, b) ->
                Arrays.compareUnsigned(a.name().getBytes(UTF_8), b.name().getBytes(UTF_8)));
        return entries;
    }

    /** See {@link Store#delete}. */
    public boolean delete() throws IOException {
        return store.delete(path);
    }

    /** The store, for a caller that knows it to have folders. */
    public FolderStore folders() {
        return (FolderStore) store;
    }

    @Override
    public String toString() {
        return store.root() + path;
    }

    private boolean is(Predicate<FileStatus> test) throws IOException {
        try {
            FileStatus status = status();
            return status != null && test.test(status);
        } catch (IOException e) {
            throw IoFailures.explain("Cannot look at " + this, e, "Check the path and its permissions.");
        }
    }

    private String prefix() {
        return path.isEmpty() || path.endsWith("/") ? path : path + "/";
    }

    private int rootLength() {
        return path.startsWith("/") ? 1 : File.separatorChar == '\\' && path.startsWith(":/", 1) ? 3 : 0;
    }
}
