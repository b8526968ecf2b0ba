package dev.sortedparquet.storage.spi.files;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.BucketStore;
import dev.sortedparquet.storage.spi.FolderEntry;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One look at the storage: each folder is listed at most once, and its answer is kept. For one thread. */
public final class Listings {
    private final Map<Location, List<FolderEntry>> listed = new HashMap<>();
    private final Map<Location, IOException> failed = new HashMap<>();
    private final Map<BucketStore, BucketStore> looks = new LinkedHashMap<>();

    /** The same place. In a {@link BucketStore}, it and all places that are reached from it answer as they did in this look. */
    public Location seen(Location place) {
        return place.store() instanceof BucketStore bucket
                ? new Location(looks.computeIfAbsent(bucket, BucketStore::look), place.path())
                : place;
    }

    /** As {@link #seen}, for a place that will be listed to any depth. */
    public Location whole(Location place) throws IOException {
        Location seen = seen(place);
        if (seen.store() instanceof BucketStore bucket) {
            bucket.expectWalk(seen.path());
        }
        return seen;
    }

    /** Says that each folder above a place will be asked about. */
    public void expectAbove(Location place) {
        if (seen(place).store() instanceof BucketStore bucket) {
            bucket.expectAbove(place.path());
        }
    }

    /** Starts the look again. Places that were {@link #seen} before keep their old answers. */
    public void forget() {
        listed.clear();
        failed.clear();
        looks.replaceAll((store, look) -> store.look());
    }

    /** The place that a name stands for. It is in a store that has been seen if it can be, since that may have a client of its own. */
    public Location parse(String name) throws IOException {
        for (BucketStore look : looks.values()) {
            if (name.startsWith(look.root() + "/")) {
                return new Location(look, name.substring(look.root().length()));
            }
        }
        return seen(Location.parse(name));
    }

    /** Says that some files that were {@link #seen} will be opened in turn. */
    public static void expectReads(List<Location> files) {
        IdentityHashMap<BucketStore, List<String>> paths = new IdentityHashMap<>();
        for (Location file : files) {
            if (file.store() instanceof BucketStore bucket) {
                paths.computeIfAbsent(bucket, unused -> new ArrayList<>()).add(file.path());
            }
        }
        paths.forEach(BucketStore::expectReads);
    }

    /** As {@link Location#list}. */
    public List<FolderEntry> of(Location folder) throws IOException {
        Location key = folder.absolute();
        if (!listed.containsKey(key) && !failed.containsKey(key)) {
            try {
                listed.put(key, seen(folder).list());
            } catch (FileSystemException e) {
                failed.put(key, e);
            }
        }
        IOException failure = failed.get(key);
        if (failure != null) {
            throw failure;
        }
        return requireNonNull(listed.get(key));
    }

    /** The same, with no entries where there is no folder. */
    public List<FolderEntry> orEmpty(Location folder) throws IOException {
        try {
            return of(folder);
        } catch (NoSuchFileException | NotDirectoryException e) {
            return List.of();
        }
    }
}
