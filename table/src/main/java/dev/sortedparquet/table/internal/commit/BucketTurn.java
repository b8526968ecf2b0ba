package dev.sortedparquet.table.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.runtime.spi.Interrupts;
import dev.sortedparquet.runtime.spi.Io;
import dev.sortedparquet.runtime.spi.IoFailures;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.BucketStore;
import dev.sortedparquet.storage.spi.FolderEntry;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.internal.files.FolderSigns;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job's turn at changing a table in an object store. The turn belongs to whoever last wrote the table's journal, and each
 * write is conditional on the one before.
 *
 * <pre>
 * journal: blank       the job takes its last look
 * journal: planned     _SUCCESS goes, and the uploads are completed
 * journal: decided     the old files go, _SUCCESS comes back, and the journal goes
 * </pre>
 *
 * <p>The next job undoes a plan, and finishes a decision. New files never have the names of others, so a job that was only
 * asleep when its turn was taken can do no harm: it cannot decide, and what it deletes had to go.
 */
final class BucketTurn implements Closeable {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final long LONGEST_POLL_MILLIS = 2000;

    private final Location top;
    private final BucketStore store;
    private final Location file;
    private final String owner;
    private BucketJournal journal;

    /** Null while the job does not have the turn, or cannot be sure of what the journal says. */
    private @Nullable String version;

    BucketTurn(Location top, BucketClaim claim) {
        this.top = top;
        this.store = (BucketStore) top.store();
        this.file = top.resolve(FolderSigns.SWAP_FLAG);
        this.owner = claim.name();
        this.journal = BucketJournal.blank(owner);
    }

    /**
     * Waits for a job that is publishing in an output's table, and repairs what a dead one has left. After either, {@code
     * listings} starts again.
     */
    static void recover(Location output, Listings listings) throws IOException {
        Location top = FolderSigns.tableTop(output);
        listings.expectAbove(top);
        if (listings.seen(top).exists()
                && !((BucketStore) top.store())
                        .list(top.path(), FolderSigns.SWAP_FLAG)
                        .isEmpty()) {
            try (BucketClaim claim = new BucketClaim(top, "repair");
                    BucketTurn turn = new BucketTurn(top, claim)) {
                turn.take();
            }
            listings.forget();
        }
    }

    void take() throws IOException {
        long start = System.nanoTime();
        for (long pause = 25;
                !write(BucketJournal.blank(owner), null);
                pause = Math.min(LONGEST_POLL_MILLIS, 2 * pause)) {
            if (repair()) {
                continue;
            }
            if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
                throw IoFailures.diagnosed(
                        "another job has been publishing it for " + LONGEST_WAIT.toMinutes() + " minutes",
                        "Run this one again when that has ended.");
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw IoFailures.interrupted();
            }
        }
    }

    /** After a failure, closing undoes what was not decided. */
    void publish(BucketJournal plan, Io.Step completion, Consumer<String> warnings) throws IOException {
        advance(plan);
        store.deleteAll(paths(plan.marked()));
        completion.run();
        Interrupts.checkInterrupt();
        advance(plan.decide());
        try {
            finish();
        } catch (IOException e) {
            version = null;
            throw IoFailures.diagnosed(
                    "its new files are there, but old ones may be too, because " + IoFailures.reason(e),
                    plan.receipts().isEmpty()
                            ? "The next job for this table finishes it."
                            : "Run the same job again on the same files, which finishes it and adds no row twice.");
        }
        try {
            release();
        } catch (IOException e) {
            warnings.accept(
                    "Cannot delete " + file + ": " + IoFailures.reason(e) + ". The next job for this table will.");
        }
    }

    @Override
    public void close() throws IOException {
        if (version != null) {
            undo();
            release();
        }
    }

    private void advance(BucketJournal next) throws IOException {
        BucketJournal before = journal;
        if (!write(next, requireNonNull(version))) {
            journal = before;
            store.deleteAll(paths(before.added()));
            throw IoFailures.diagnosed(
                    "another job took this one for dead, because it was silent for so long", "Run it again.");
        }
    }

    private boolean write(BucketJournal next, @Nullable String over) throws IOException {
        journal = next;
        version = null;
        version = store.writeNote(file.path(), next.bytes(), over);
        return version != null;
    }

    /** Returns whether a dead job's journal was dealt with. */
    private boolean repair() throws IOException {
        BucketStore.Note note = store.readNote(file.path());
        if (note == null) {
            return false;
        }
        BucketJournal found = BucketJournal.parse(note.bytes());
        if (found == null) {
            throw IoFailures.diagnosed(
                    file + " says that it is half replaced, but not how",
                    "Repair it with the release that wrote that file, or where it was copied from.");
        }
        for (FolderEntry claim : store.list(top.path(), found.owner())) {
            if (BucketClaim.isLive(claim, store)) {
                return false;
            }
        }
        if (!write(found.by(owner), note.version())) {
            return false;
        }
        String held = version;
        version = null;
        if (found.decided()) {
            requireAdded();
            mark(found.receipts());
            finish();
        } else {
            abortAdded();
            undo();
        }
        store.deleteNote(file.path(), requireNonNull(held));
        journal = BucketJournal.blank(owner);
        return true;
    }

    private void requireAdded() throws IOException {
        Location now = new Listings().whole(top);
        for (String added : journal.added()) {
            if (!now.resolve(added).exists()) {
                throw IoFailures.diagnosed(
                        "an earlier job left it half replaced, and its new file " + added + " has since gone",
                        "Nothing was deleted. " + file
                                + " lists the old files and the new: keep one set, and delete that file.");
            }
        }
    }

    /** So that a job which is only asleep cannot complete them later. */
    private void abortAdded() throws IOException {
        Set<String> added = Set.copyOf(paths(journal.added()));
        try {
            if (!added.isEmpty()) {
                store.abort(store.unfinished(top.path().replaceFirst("/?$", "/")).stream()
                        .filter(upload -> added.contains(upload.file()))
                        .toList());
            }
        } catch (AccessDeniedException e) {
            // Such a job deletes them itself, once it finds that it has lost its turn.
        }
    }

    private void finish() throws IOException {
        store.deleteAll(paths(journal.removed()));
        mark(Stream.concat(Stream.of(journal.marker()), journal.marked().stream())
                .distinct()
                .toList());
    }

    private void undo() throws IOException {
        store.deleteAll(paths(journal.added()));
        mark(journal.marked());
    }

    private void release() throws IOException {
        String held = requireNonNull(version);
        version = null;
        store.deleteNote(file.path(), held);
    }

    private void mark(List<String> names) throws IOException {
        for (String path : paths(names)) {
            store.overwrite(path).commit();
        }
    }

    private List<String> paths(List<String> names) {
        return names.stream().map(name -> top.resolve(name).path()).toList();
    }
}
