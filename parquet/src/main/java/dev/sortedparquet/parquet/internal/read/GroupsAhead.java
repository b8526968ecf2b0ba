package dev.sortedparquet.parquet.internal.read;

import dev.sortedparquet.encoding.Leaf;
import dev.sortedparquet.parquet.internal.footer.Footer;
import dev.sortedparquet.storage.spi.ReadAhead;
import dev.sortedparquet.storage.spi.files.StoredFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Announces to an object store which chunks of which row groups a reader will want. */
final class GroupsAhead {
    private final StoredFile file;
    private final Footer footer;
    private final List<Footer.Group> groups;
    private final List<Leaf> leaves;
    private final @Nullable ReadAhead ahead;
    private final long memoryBytes;

    /** For each announcement that is held, the group after its last. */
    private final Deque<Integer> ends = new ArrayDeque<>();

    private int announced;
    private long announcedBytes;

    GroupsAhead(StoredFile file, Footer footer, List<Footer.Group> groups, List<Leaf> leaves, long memoryBytes) {
        this.file = file;
        this.footer = footer;
        this.groups = groups;
        this.leaves = leaves;
        this.memoryBytes = memoryBytes;
        this.ahead = file.readAhead(memoryBytes);
    }

    /** The groups from {@code from} up to {@code to} are being read, and those before them are done with. */
    void reading(int from, int to) throws IOException {
        if (ahead == null) {
            return;
        }
        while (!ends.isEmpty() && ends.getFirst() <= from) {
            ends.removeFirst();
            ahead.release();
        }
        announced = Math.max(announced, from);
        while (announced < groups.size() && (announced < to || ahead.hasRoom())) {
            ahead.expect(nextRanges());
            ends.addLast(announced);
        }
    }

    /** Small groups are announced together, so that they can share a request. The first are not, so that they come soon. */
    private List<ReadAhead.Range> nextRanges() throws IOException {
        long most = Math.min(announcedBytes, memoryBytes / 4);
        List<ReadAhead.Range> ranges = new ArrayList<>();
        long total = 0;
        for (; announced < groups.size(); announced++) {
            RowGroup group = footer.rowGroup(file, groups.get(announced));
            List<ReadAhead.Range> chunks = leaves.stream()
                    .map(leaf -> PageLoader.rangeOf(group.columns.get(leaf.index()).meta_data))
                    .toList();
            long bytes = chunks.stream()
                    .mapToLong(chunk -> chunk.end() - chunk.start() + ReadAhead.SLACK_BYTES)
                    .sum();
            if (!ranges.isEmpty() && total + bytes > most) {
                break;
            }
            ranges.addAll(chunks);
            total += bytes;
        }
        announcedBytes += total;
        return ranges;
    }
}
