package dev.sortedparquet.table.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.encoding.InvalidInputException;
import dev.sortedparquet.encoding.OutputExistsException;
import dev.sortedparquet.runtime.spi.Cleanup;
import dev.sortedparquet.runtime.spi.IoFailures;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.BucketStore;
import dev.sortedparquet.storage.spi.FileStatus;
import dev.sortedparquet.storage.spi.FolderEntry;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.internal.files.FolderSigns;
import dev.sortedparquet.table.spi.CommitMode;
import dev.sortedparquet.table.spi.CommitRequest;
import dev.sortedparquet.table.spi.Committer;
import dev.sortedparquet.table.spi.OutputPart;
import dev.sortedparquet.table.spi.ReplacedFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file or folder in a {@link BucketStore}. No upload is completed until all are ready, and a {@link BucketTurn} then exchanges the files. */
final class BucketCommitter implements Committer {
    private final OutputPlace target;
    private final Location output;
    private final Location top;
    private final CommitRequest request;
    private final CommitMode mode;
    private final PartNames names = PartNames.unique();
    private final @Nullable OldFolder old;
    private final @Nullable FileStatus found;
    private final BucketUploads uploads;
    private final BucketTurn turn;
    private final List<String> files = new ArrayList<>();
    private final List<String> partitions = new ArrayList<>();

    BucketCommitter(OutputPlace target, CommitRequest request) throws IOException {
        this.target = target;
        this.output = target.location();
        this.top = FolderSigns.tableTop(output);
        this.request = request;
        this.mode = request.mode();
        this.found = request.table().listings().seen(output).status();
        this.old = request.folder() ? new OldFolder(output, output, request, false) : null;
        if (old != null && mode == CommitMode.REPLACE) {
            old.checkReplaceable("");
        }
        Location home = request.folder() || !top.equals(output) ? top : requireNonNull(output.parent());
        this.uploads = target.writing(() ->
                new BucketUploads(home, request.folder() ? names.tag() : BucketClaim.tagOf(output, home), request));
        this.turn = new BucketTurn(top, uploads.claim());
    }

    @Override
    public OutputPart create(String partition, int number) throws IOException {
        if (old == null) {
            return uploads.start(output);
        }
        String folder = mode.adds() && !partition.isEmpty() ? old.spelling(partition) : partition;
        if (number == 0 && !folder.isEmpty()) {
            partitions.add(folder);
            if (mode == CommitMode.REPLACE_PARTITIONS) {
                old.checkReplaceable(folder);
            } else if (mode.adds()) {
                old.requireUnowned(output.resolve(folder));
            }
        }
        String file =
                (mode == CommitMode.MERGE ? names.among(request.merged().get(), folder) : names).of(folder, number);
        files.add(file);
        return uploads.start(output.resolve(file));
    }

    @Override
    public boolean wouldReplace() {
        return mode == CommitMode.REPLACE
                && (old == null ? found != null : !old.contents().stamps().isEmpty());
    }

    @Override
    public ReplacedFiles commit(Consumer<String> warnings) throws IOException {
        ReplacedFiles replaced;
        try {
            uploads.uploads().await();
            if (old != null || !top.equals(output)) {
                turn.take();
            }
            replaced = old == null ? publishFile() : publishFolder(old, warnings);
        } catch (OutputExistsException | InvalidInputException e) {
            throw e;
        } catch (IOException e) {
            throw IoFailures.explain(
                    "Cannot publish " + output,
                    e,
                    e instanceof AccessDeniedException ? BucketUploads.RIGHTS : "Run the job again.");
        }
        try {
            close();
        } catch (IOException e) {
            warnings.accept(String.valueOf(e.getMessage()));
        }
        return replaced;
    }

    @Override
    public void close() throws IOException {
        Cleanup.closeAll(List.of(turn, uploads));
    }

    private ReplacedFiles publishFile() throws IOException {
        request.table().check(List.of());
        Location before = request.table().listings().seen(output);
        ReplacedFiles replaced = wouldReplace() ? OutputPlace.replacing(List.of(before)) : ReplacedFiles.NOTHING;
        try {
            if (mode == CommitMode.REPLACE) {
                // Another job's rows would be lost with any other version of an input.
                uploads.uploads()
                        .completeOver(
                                found != null
                                                && OutputPlace.inputsWithin(request, output)
                                                        .contains("")
                                        ? (String) found.key()
                                        : null);
            } else {
                uploads.uploads().complete();
            }
        } catch (FileAlreadyExistsException e) {
            throw mode == CommitMode.REPLACE
                    ? new IOException("it changed while the job ran", e)
                    : new OutputExistsException(target.name());
        }
        return replaced;
    }

    private ReplacedFiles publishFolder(OldFolder before, Consumer<String> warnings) throws IOException {
        Listings now = new Listings();
        Location current = now.whole(output);
        if (mode == CommitMode.ERROR && target.holdsFile(now)) {
            throw new OutputExistsException(target.name());
        }
        Receipts receipts =
                mode == CommitMode.APPEND || mode == CommitMode.MERGE ? new Receipts(top, output, request) : null;
        if (receipts != null && wasDoneBefore(receipts, now, warnings)) {
            return ReplacedFiles.ALREADY_DONE;
        }
        List<String> folders = mode == CommitMode.REPLACE
                ? List.of("")
                : mode == CommitMode.REPLACE_PARTITIONS ? partitions : List.of();
        before.checkReadFilesGoWith(folders, now);
        target.requireUnowned(request, now);
        request.table().check(mode == CommitMode.REPLACE_PARTITIONS ? partitions : List.of());
        List<String> data = new ArrayList<>(
                mode == CommitMode.MERGE ? request.merged().get().removed() : List.of());
        Set<Location> removed = new LinkedHashSet<>();
        for (String file : data) {
            Location path = current.resolve(file);
            before.requireUnowned(requireNonNull(path.parent()));
            removed.add(path);
            if (path.sibling("." + path.name() + ".crc").exists()) {
                removed.add(path.sibling("." + path.name() + ".crc"));
            }
        }
        for (String folder : folders) {
            String changed =
                    FolderContents.of(current.resolve(folder), folder, now).changedSince(before.contents());
            if (changed != null) {
                throw new IOException("the file " + output.resolve(changed) + " arrived or changed while the job ran");
            }
            data.addAll(before.contents().under(folder));
            addFiles(current.resolve(folder), now, removed);
        }
        Location marker = current.resolve(PartNames.SUCCESS);
        removed.remove(marker);
        if (mode == CommitMode.REPLACE
                && top.equals(output)
                && OutputPlace.inputsWithin(request, output).isEmpty()) {
            removed.addAll(Receipts.in(top, now));
        }
        ReplacedFiles replaced = OutputPlace.replacing(data.stream()
                .map(request.table().listings().seen(output)::resolve)
                .toList());
        turn.publish(
                new BucketJournal(
                        uploads.claim().name(),
                        false,
                        marker.relativeTo(top),
                        markers(now),
                        files.stream()
                                .map(file -> output.resolve(file).relativeTo(top))
                                .toList(),
                        removed.stream().map(file -> file.relativeTo(top)).toList(),
                        receipts == null ? List.of() : receipts.of(names, files.size())),
                uploads.uploads()::complete,
                warnings);
        return replaced;
    }

    /** With the checksums and summaries of other writers, but without the signs of jobs. */
    private static void addFiles(Location folder, Listings listings, Set<Location> files) throws IOException {
        for (FolderEntry entry : listings.orEmpty(folder)) {
            if (requireNonNull(entry.status()).isFolder()) {
                addFiles(folder.resolve(entry.name()), listings, files);
            } else if (!entry.name().startsWith(FolderSigns.HIDDEN_PREFIX)) {
                files.add(folder.resolve(entry.name()));
            }
        }
    }

    /** A reader of any of the folders from the output up to the table's top may go by that folder's own. */
    private List<String> markers(Listings now) throws IOException {
        List<String> markers = new ArrayList<>();
        for (Location folder = output; folder != null && folder.isWithin(top); folder = folder.parent()) {
            if (now.seen(folder).resolve(PartNames.SUCCESS).exists()) {
                markers.add(folder.resolve(PartNames.SUCCESS).relativeTo(top));
            }
        }
        return markers;
    }

    private boolean wasDoneBefore(Receipts receipts, Listings now, Consumer<String> warnings) throws IOException {
        List<Location> found = receipts.ofEarlierRun(now, () -> {
            Set<Location> stored = new LinkedHashSet<>();
            addFiles(now.seen(output), now, stored);
            return stored;
        });
        if (found.isEmpty()) {
            return false;
        }
        warnings.accept(
                "An earlier run of this job was cut short after it had added these rows, so this one added none.");
        try {
            ((BucketStore) top.store())
                    .deleteAll(found.stream().map(Location::path).toList());
        } catch (IOException e) {
            warnings.accept("Cannot delete " + found.get(0) + ": " + IoFailures.reason(e) + ".");
        }
        return true;
    }
}
