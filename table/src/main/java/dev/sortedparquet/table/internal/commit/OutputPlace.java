package dev.sortedparquet.table.internal.commit;

import dev.sortedparquet.encoding.OutputExistsException;
import dev.sortedparquet.runtime.spi.Cleanup;
import dev.sortedparquet.runtime.spi.Io;
import dev.sortedparquet.runtime.spi.IoFailures;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.BucketStore;
import dev.sortedparquet.storage.spi.FileStatus;
import dev.sortedparquet.storage.spi.FolderEntry;
import dev.sortedparquet.storage.spi.FolderStore;
import dev.sortedparquet.storage.spi.files.JobFolder;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.internal.files.FolderSigns;
import dev.sortedparquet.table.internal.files.TableLogs;
import dev.sortedparquet.table.spi.CommitMode;
import dev.sortedparquet.table.spi.CommitRequest;
import dev.sortedparquet.table.spi.Committer;
import dev.sortedparquet.table.spi.Destination;
import dev.sortedparquet.table.spi.FileKind;
import dev.sortedparquet.table.spi.ReplacedFiles;
import dev.sortedparquet.table.spi.TableLog;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file or folder in any store, as a destination. */
public record OutputPlace(Location location) implements Destination {
    /** Dask and older writers copy the footers of all of a table's files into one of this name. */
    private static final String SUMMARY = "_metadata";

    @Override
    public String name() {
        return location.toString();
    }

    @Override
    public boolean uploads() {
        return location.store() instanceof BucketStore;
    }

    /** Finishes or undoes what a killed job left half done there. */
    public void recover(Listings listings) throws IOException {
        if (location.store() instanceof FolderStore) {
            FolderSwap.recover(real());
        } else if (location.store() instanceof BucketStore) {
            writing(() -> {
                BucketTurn.recover(location, listings);
                return this;
            });
        }
    }

    @Override
    public Committer open(CommitRequest request) throws IOException {
        boolean exists = check(request);
        if (location.store() instanceof BucketStore) {
            return new BucketCommitter(this, request);
        }
        return !(location.store() instanceof FolderStore)
                ? new ObjectCommitter(location, request, exists)
                : request.folder() ? FolderCommitter.open(this, request) : new FileCommitter(this, request);
    }

    /** Refuses what {@link #open} would, as far as can be told without writing. Returns whether the output exists. */
    boolean check(CommitRequest request) throws IOException {
        boolean objects = !(location.store() instanceof FolderStore);
        Listings listings = request.table().listings();
        FileStatus found = writing(
                        () -> Optional.ofNullable(listings.seen(location).status()))
                .orElse(null);
        // An object store keeps the marker of a folder whose files a failed job has deleted.
        boolean exists = (objects && request.folder()) ? writing(() -> holdsFile(listings)) : found != null;
        boolean usable = found == null
                || found.kind() == FileStatus.Kind.BROKEN_LINK
                || (request.folder() ? found.isFolder() : found.isFile());
        if (exists && request.mode() == CommitMode.ERROR && (request.folder() || usable)) {
            throw new OutputExistsException(name());
        }
        if (found != null && !usable) {
            throw new IOException("Cannot write " + location + ": "
                    + (request.folder()
                            ? "it is not a folder, and these options write one. Name a folder, or remove it."
                            : "it is " + (found.isFolder() ? "a folder" : "not a regular file")
                                    + ". Name a file to write."
                                    + (found.isFolder()
                                            ? " To replace a table in another order, give its partitions or file size again."
                                            : "")));
        }
        requireUnowned(request, listings);
        return exists;
    }

    boolean holdsFile(Listings listings) throws IOException {
        return holdsFile(listings.whole(location), listings.seen(location).status(), listings);
    }

    private static boolean holdsFile(Location path, @Nullable FileStatus status, Listings listings) throws IOException {
        if (status == null || !status.isFolder()) {
            return status != null
                    && !FolderSigns.JOB_SIGN.matcher(path.name()).matches()
                    && !path.name().equals(FolderSigns.SWAP_FLAG);
        }
        for (FolderEntry entry : listings.of(path)) {
            if (holdsFile(path.resolve(entry.name()), entry.status(), listings)) {
                return true;
            }
        }
        return false;
    }

    /** Refuses a place whose files another system keeps a list of. */
    void requireUnowned(CommitRequest request, Listings listings) throws IOException {
        TableLogs logs = new TableLogs(listings);
        TableLog log = request.folder() ? logs.ofFolder(location) : logs.ofFile(location, true);
        if (log != null) {
            throw log.refusalToWrite(location);
        }
        Location real = listings.seen(real());
        Location table = FolderSigns.tableTop(real);
        boolean replacesFile = !request.folder() && real.exists();
        Location listing = request.mode().adds() || !table.equals(real) ? table : replacesFile ? real.parent() : null;
        if (listing != null && listing.resolve(SUMMARY).isFile()) {
            throw new IOException("Cannot write " + location + ": " + listing.resolve(SUMMARY)
                    + " lists the table's files, and would become false. Delete it, or write to another folder.");
        }
    }

    /** The absolute path, with a final symbolic link resolved even if it dangles, so that replacing writes through it. */
    public Location real() throws IOException {
        return writing(location::real);
    }

    /** Makes the hidden folder to write {@code real} in, as far outside of its {@code table} as can be. */
    JobFolder stage(Location real, Location table, Listings listings) throws IOException {
        if (real.parent() == null) {
            throw new IOException("Cannot write " + location + ": it is the root folder. Name one inside it.");
        }
        return writing(() -> StageFolders.outside(table, real, listings));
    }

    /**
     * Where the output is in a partition folder, waits until no other job is publishing anywhere in that table, and keeps them out
     * until the result is closed. Otherwise two jobs could each find that the other's partition is not there yet.
     */
    Closeable takeTablesTurn(Location real) throws IOException {
        Location table = FolderSigns.tableTop(real);
        if (table.equals(real)) {
            return () -> {};
        }
        JobFolder turn = stage(table.resolve(FolderSigns.HIDDEN_PREFIX), table, new Listings());
        try {
            FolderSwap.takeTurn(table, turn);
            return turn;
        } catch (IOException e) {
            IOException explained =
                    IoFailures.explain("Cannot publish " + location, e, "Nothing was changed. Run the job again.");
            Cleanup.closeAfter(explained, turn);
            throw explained;
        }
    }

    /** Does a step of writing here, and explains its failure. */
    <T> T writing(Io.Work<T> step) throws IOException {
        try {
            return step.run();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    IOException unwritable(IOException cause) {
        return IoFailures.explain(
                "Cannot write " + location, cause, "Check that its folder exists and can be written to.");
    }

    /** The inputs that readers of {@code real} see, by their paths within it. The empty path is {@code real} itself. */
    static Set<String> inputsWithin(CommitRequest request, Location real) {
        return request.inputs().stream()
                .flatMap(input -> Stream.ofNullable(
                        FolderSigns.placeOf(input, real, request.table().listings())))
                .filter(path -> path.isWithin(real))
                .map(path -> path.relativeTo(real))
                .filter(path -> Stream.of(path.split("/", -1)).noneMatch(FolderSigns::isHidden))
                .collect(Collectors.toSet());
    }

    /** Counts files that are about to be replaced. */
    static ReplacedFiles replacing(List<Location> files) {
        long rows = 0;
        Listings.expectReads(files);
        for (Location file : files) {
            try {
                rows += FileKind.of(file).open(file).rowCount();
            } catch (IOException e) {
                // Replacing is how a damaged file is mended.
            }
        }
        return new ReplacedFiles(files.stream().map(Location::toString).toList(), rows);
    }
}
