package dev.sortedparquet.writer.internal.survey;

import dev.sortedparquet.encoding.Batch;
import dev.sortedparquet.encoding.Field;
import dev.sortedparquet.encoding.Levels;
import dev.sortedparquet.encoding.LongVector;
import dev.sortedparquet.encoding.PhysicalType;
import dev.sortedparquet.encoding.Repetition;
import dev.sortedparquet.encoding.Schema;
import dev.sortedparquet.encoding.Vector;
import dev.sortedparquet.encoding.spi.vector.VectorBuffer;
import dev.sortedparquet.encoding.spi.vector.Vectors;
import dev.sortedparquet.encoding.spi.vector.Window;
import dev.sortedparquet.runtime.spi.Interrupts;
import dev.sortedparquet.sortbuffer.SortKey;
import dev.sortedparquet.sortbuffer.spi.BlockCompression;
import dev.sortedparquet.sortbuffer.spi.KeyColumn;
import dev.sortedparquet.sortbuffer.spi.KeyValues;
import dev.sortedparquet.sortbuffer.spi.SortOrder;
import dev.sortedparquet.sortbuffer.spi.SortPhases;
import dev.sortedparquet.sortbuffer.spi.SortedRows;
import dev.sortedparquet.sortbuffer.spi.SorterBudget;
import dev.sortedparquet.sortbuffer.spi.SpillSettings;
import dev.sortedparquet.sortbuffer.spi.SpillSummary;
import dev.sortedparquet.sortbuffer.spi.run.BatchSorter;
import dev.sortedparquet.sortbuffer.spi.run.SpillingSorter;
import dev.sortedparquet.table.spi.CommitMode;
import dev.sortedparquet.writer.internal.plan.IdentityPlan;
import dev.sortedparquet.writer.internal.plan.Plan;
import dev.sortedparquet.writer.internal.sort.JobMemory;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds duplicates by sorting the columns that decide them, with each row's number, so that the survivor of an identity comes first.
 * The numbers of the others are sorted again, into the order in which the rows will be read. Both sorts can spill.
 */
final class DuplicateSearch implements Closeable {
    private static final Schema NUMBERS =
            Schema.of(Field.of("number", PhysicalType.INT64).required());
    private static final BatchSorter.RowGate ANY_ROW = (bytes, row) -> {};
    private static final int WINDOW_ROWS = 1 << 14;

    private final Plan plan;
    private final IdentityPlan identity;
    private final JobMemory memory;
    private final List<KeyColumn> keys;
    private final List<VectorBuffer> buffers;
    private final SortOrder order;
    private final SpillingSorter candidates;
    private final DroppedRows dropped;
    private final IntConsumer onArrival;
    private SpillSummary loserSpills = SpillSummary.NONE;
    private long duplicates;
    private long inserted;
    private long updated;
    private long deleted;
    private long outranked;
    private boolean oldSurvivor;

    /** Whether the survivor of the present identity is a new row that has not yet met an old one. */
    private boolean unmatched;

    /** {@code onArrival} hears the place that was given with each row that survives. */
    DuplicateSearch(Plan plan, IdentityPlan identity, JobMemory memory, DroppedRows dropped, IntConsumer onArrival) {
        this.plan = plan;
        this.identity = identity;
        this.memory = memory;
        this.dropped = dropped;
        this.onArrival = onArrival;
        this.keys = Stream.concat(identity.identity().keys().stream(), identity.choosing().stream())
                .toList();
        this.buffers =
                Stream.generate(VectorBuffer::new).limit(keys.size() + 2L).toList();
        List<Field> fields = new ArrayList<>();
        List<SortKey> sorted = new ArrayList<>();
        for (KeyColumn key : keys) {
            Field field = key.leaf().field().withName("key " + fields.size()).withRepetition(Repetition.OPTIONAL);
            fields.add(field);
            SortKey by =
                    key.descending() != identity.keepLast() ? SortKey.desc(field.name()) : SortKey.asc(field.name());
            sorted.add(key.nullsFirst() != identity.keepLast() ? by.nullsFirst() : by);
        }
        fields.add(NUMBERS.fields().get(0));
        fields.add(Field.of("place", PhysicalType.INT32).required());
        sorted.add(identity.keepLast() ? SortKey.desc("number") : SortKey.asc("number"));
        this.order = SortOrder.bind(Schema.of(fields), sorted);
        this.candidates = sorter(order, 2, 0, this::judge);
    }

    /** The columns that {@link #add} needs. */
    List<KeyColumn> columns() {
        IdentityPlan.Deletion deletion = identity.deletion();
        return deletion == null
                ? keys
                : Stream.concat(keys.stream(), deletion.column().keys().stream())
                        .toList();
    }

    /** Takes some rows of a batch whose first has this number. {@code places} has one for each row, or is null for none. */
    void add(Batch batch, long firstNumber, BitSet rows, int @Nullable [] places) throws IOException {
        int count = rows.cardinality();
        BitSet deletes =
                identity.deletion() == null ? new BitSet() : identity.deletion().matches(batch);
        List<Vector> vectors = new ArrayList<>();
        for (KeyColumn key : keys) {
            Vector all = batch.vector(key.leaf().index());
            Vector chosen = count == batch.rowCount() ? all : Vectors.keepRows(all, rows, buffers.get(vectors.size()));
            vectors.add(Vectors.withLevels(chosen, Vectors.flatNulls(chosen)));
        }
        long[] numbers = buffers.get(keys.size()).longs(count);
        long[] placed = buffers.get(keys.size() + 1).longs(count);
        for (int row = rows.nextSetBit(0), i = 0; row >= 0; row = rows.nextSetBit(row + 1), i++) {
            numbers[i] = 2 * (firstNumber + row) + (deletes.get(row) ? 1 : 0);
            placed[i] = places == null ? OldTable.NOWHERE : places[row];
        }
        vectors.add(LongVector.of(numbers, count, Levels.NONE));
        vectors.add(LongVector.of(placed, count, Levels.NONE));
        candidates.add(Batch.of(count, vectors), ANY_ROW);
    }

    RowChanges finish() throws IOException {
        candidates.finish();
        return new RowChanges(duplicates, inserted, updated, deleted, outranked);
    }

    SpillSummary spills() {
        return loserSpills.after(candidates.spills());
    }

    @Override
    public void close() throws IOException {
        candidates.close();
    }

    /** A sorter with a part of the memory that the job's own will have. */
    private SpillingSorter sorter(SortOrder by, int divisor, long takenBytes, BatchSorter.Receiver receiver) {
        SorterBudget all = memory.plan().sorterBudget();
        Plan.Spills spills = plan.spills();
        return new SpillingSorter(
                by,
                Map.of(),
                new SorterBudget(
                        all.bufferBytes() / divisor,
                        all.outputBytes() / divisor,
                        all.windowBytes() / divisor,
                        all.frameBytes()),
                new SpillSettings(
                        spills.folder(),
                        spills.limitBytes(),
                        spills.takenBytes() + takenBytes,
                        BlockCompression.of(spills.limitBytes() < Long.MAX_VALUE),
                        false),
                memory.workers(),
                SortPhases.untimed(),
                receiver);
    }

    private void judge(SortedRows rows, long count) throws IOException {
        SortOrder same = order.leading(identity.identity().keys().size());
        List<VectorBuffer> keyBuffers = Stream.generate(VectorBuffer::new)
                .limit(2L * same.keys().size())
                .toList();
        long[] lost = new long[WINDOW_ROWS];
        KeyValues previous = null;
        EmptiedPartitions emptied = identity.deletion() != null && plan.commit().mode() == CommitMode.REPLACE_PARTITIONS
                ? new EmptiedPartitions(
                        order.leading(plan.sort().partitionOrder().keys().size()))
                : null;
        try (SpillingSorter losers = sorter(
                SortOrder.bind(NUMBERS, List.of(SortKey.asc("number"))),
                4,
                candidates.spills().peakBytes(),
                this::keep)) {
            for (Window window = next(rows); window != null; window = next(rows)) {
                KeyValues values = KeyValues.ofWindow(same, window, keyBuffers);
                long[] numbers = longs(window, keys.size());
                long[] places = longs(window, keys.size() + 1);
                int size = 0;
                BitSet survivors = new BitSet();
                for (int row = 0; row < window.rowCount(); row++) {
                    if (survives(numbers[row], values.startsRun(row, previous))) {
                        onArrival.accept((int) places[row]);
                        survivors.set(row);
                    } else {
                        lost[size++] = numbers[row] / 2;
                    }
                }
                previous = KeyValues.ofRow(same, window, window.rowCount() - 1);
                if (emptied != null) {
                    emptied.add(window, survivors);
                }
                window.release();
                losers.add(Batch.of(size, LongVector.of(lost, size, Levels.NONE)), ANY_ROW);
            }
            if (emptied != null) {
                emptied.finish();
            }
            losers.finish();
            loserSpills = losers.spills();
        }
    }

    /** Counts a row. Its number is doubled, and odd if it has the value that deletes. */
    private boolean survives(long marked, boolean first) {
        boolean old = DroppedRows.inputOf(marked / 2) < plan.oldFiles().size();
        boolean survives = first && marked % 2 == 0;
        if (first) {
            unmatched = survives && !old;
            oldSurvivor = old;
            inserted += unmatched ? 1 : 0;
            deleted += !survives && (old || plan.commit().mode() != CommitMode.MERGE) ? 1 : 0;
        } else if (!old) {
            duplicates++;
            outranked += oldSurvivor ? 1 : 0;
        } else if (unmatched) {
            unmatched = false;
            inserted--;
            updated++;
        } else {
            deleted++;
        }
        return survives;
    }

    private void keep(SortedRows rows, long count) throws IOException {
        for (Window window = next(rows); window != null; window = next(rows)) {
            long[] numbers = longs(window, 0);
            for (int row = 0; row < window.rowCount(); row++) {
                dropped.add(numbers[row]);
            }
            window.release();
        }
    }

    private @Nullable Window next(SortedRows rows) throws IOException {
        Interrupts.checkInterrupt();
        return rows.next(WINDOW_ROWS, memory.plan().windowBytes() / 4);
    }

    private long[] longs(Window window, int leaf) {
        return ((LongVector) window.gather(leaf, 0, window.rowCount(), buffers.get(leaf))).values();
    }
}
