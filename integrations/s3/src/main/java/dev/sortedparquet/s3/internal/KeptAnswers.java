package dev.sortedparquet.s3.internal;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.runtime.spi.Io;
import dev.sortedparquet.runtime.spi.IoFailures;
import dev.sortedparquet.storage.spi.FileStatus;
import dev.sortedparquet.storage.spi.FolderEntry;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One look at a bucket. A listing answers for all that is in it, so most questions cost no request. */
final class KeptAnswers {
    private final Bucket bucket;

    /** The folders that are listed whole. A folder's name has a slash at its end, since a file can have the same. */
    private final Map<String, Map<String, FileStatus>> folders = new HashMap<>();

    private final Set<String> walked = new HashSet<>();
    private final Map<String, Bucket.Page> firstPages = new HashMap<>();
    private final Map<String, Future<Bucket.Page>> coming = new HashMap<>();
    private final Set<String> refused = new HashSet<>();
    private final Map<String, Optional<FileStatus>> asked = new HashMap<>();

    KeptAnswers(Bucket bucket) {
        this.bucket = bucket;
    }

    /** The folder that a path is in is listed first, as far as one request goes, because its neighbours will be asked for too. */
    synchronized @Nullable FileStatus status(String path, Io.Work<Optional<FileStatus>> alone) throws IOException {
        if (path.equals("/")) {
            return Bucket.FOLDER;
        }
        String parent = path.substring(0, path.lastIndexOf('/') + 1);
        if (!asked.containsKey(path) && isUnlisted(parent)) {
            try {
                listFirstPage(parent);
            } catch (AccessDeniedException e) {
                refused.add(parent);
            }
        }
        Map<String, FileStatus> entries = asked.containsKey(path) ? null : known(parent);
        if (entries != null) {
            FileStatus file = entries.get(path.substring(parent.length()));
            FileStatus folder = entries.get(path.substring(parent.length()) + "/");
            return folder != null && (file == null || file.size() == 0) ? folder : file;
        }
        if (!asked.containsKey(path)) {
            asked.put(path, alone.run());
        }
        return requireNonNull(asked.get(path)).orElse(null);
    }

    /** Asks for the first pages of the folders above a path, nearest first. Whoever needs one sees its failure. */
    synchronized void expectAbove(String path) {
        for (int slash = path.lastIndexOf('/');
                slash >= 0 && coming.size() < Requests.AT_ONCE;
                slash = path.lastIndexOf('/', slash - 1)) {
            String prefix = path.substring(0, slash + 1);
            if (isUnlisted(prefix)) {
                coming.computeIfAbsent(prefix, unused -> Requests.start(() -> firstPage(prefix)));
            }
        }
    }

    /** The status of a file that a listing has shown. */
    synchronized @Nullable FileStatus listed(String path) {
        int name = path.lastIndexOf('/') + 1;
        return folders.getOrDefault(path.substring(0, name), Map.of()).get(path.substring(name));
    }

    synchronized List<FolderEntry> list(String folder) throws IOException {
        String prefix = Bucket.prefix(folder);
        if (known(prefix) == null && !firstPages.containsKey(prefix)) {
            listFirstPage(prefix);
        }
        Bucket.Page first = firstPages.remove(prefix);
        if (first != null && known(prefix) == null) {
            keep(prefix, bucket.rest(prefix, false, first));
        }
        return entries(requireNonNull(known(prefix)));
    }

    /** Some tools mark a folder with an empty file of its name. */
    static List<FolderEntry> entries(Map<String, FileStatus> named) {
        List<FolderEntry> entries = new ArrayList<>();
        named.forEach((name, status) -> {
            if (!name.equals("/") && !(status.size() == 0 && named.containsKey(name + "/"))) {
                entries.add(new FolderEntry.Listed(
                        status.isFolder() ? name.substring(0, name.length() - 1) : name, status));
            }
        });
        return entries;
    }

    /** What was listed before stays as it was then. */
    synchronized void walk(String folder) throws IOException {
        String prefix = Bucket.prefix(folder);
        Map<String, FileStatus> known = known(prefix);
        if (isWalked(prefix) || (known != null && known.values().stream().noneMatch(FileStatus::isFolder))) {
            return;
        }
        Map<String, Map<String, FileStatus>> tree = new HashMap<>();
        for (Map.Entry<String, FileStatus> object : bucket.rest(
                        prefix, true, bucket.page(prefix, true, null, S3Store.PAGE_KEYS))
                .entrySet()) {
            String path = object.getKey();
            if (path.indexOf("//", prefix.length() - 1) >= 0
                    && object.getValue().size() > 0) {
                throw IoFailures.diagnosed(
                        "the key " + Bucket.key(path) + " has two slashes in a row, which no path can name",
                        "Rename that object.");
            }
            for (int from = prefix.length(); from < path.length(); ) {
                int slash = path.indexOf('/', from);
                int to = slash < 0 ? path.length() : slash + 1;
                tree.computeIfAbsent(path.substring(0, from), unused -> new LinkedHashMap<>())
                        .put(path.substring(from, to), slash < 0 ? object.getValue() : Bucket.FOLDER);
                from = to;
            }
        }
        tree.forEach(folders::putIfAbsent);
        walked.add(prefix);
    }

    /** Null unless all that is in the folder is known. */
    private @Nullable Map<String, FileStatus> known(String prefix) {
        Map<String, FileStatus> entries = folders.get(prefix);
        if (entries != null || prefix.equals("/")) {
            return entries == null && walked.contains(prefix) ? Map.of() : entries;
        }
        int start = prefix.lastIndexOf('/', prefix.length() - 2) + 1;
        Map<String, FileStatus> above = known(prefix.substring(0, start));
        return isWalked(prefix) || (above != null && !above.containsKey(prefix.substring(start))) ? Map.of() : null;
    }

    private boolean isWalked(String prefix) {
        for (int slash = 0; slash >= 0; slash = prefix.indexOf('/', slash + 1)) {
            if (walked.contains(prefix.substring(0, slash + 1))) {
                return true;
            }
        }
        return false;
    }

    private boolean isUnlisted(String prefix) {
        return known(prefix) == null && !firstPages.containsKey(prefix) && !refused.contains(prefix);
    }

    private Bucket.Page firstPage(String prefix) throws IOException {
        return bucket.page(prefix, false, null, S3Store.PAGE_KEYS);
    }

    private void listFirstPage(String prefix) throws IOException {
        Future<Bucket.Page> early = coming.remove(prefix);
        Bucket.Page page = early == null ? firstPage(prefix) : Requests.join(early);
        if (page.next() == null) {
            keep(prefix, page.entries());
        } else {
            firstPages.put(prefix, page);
        }
    }

    private void keep(String prefix, Map<String, FileStatus> paths) {
        folders.put(prefix, within(prefix, paths));
    }

    /** The entries by their names. */
    static Map<String, FileStatus> within(String prefix, Map<String, FileStatus> paths) {
        Map<String, FileStatus> named = new LinkedHashMap<>();
        paths.forEach((path, status) -> named.put(path.substring(prefix.length()), status));
        named.remove("");
        return named;
    }
}
