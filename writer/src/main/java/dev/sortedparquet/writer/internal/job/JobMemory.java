package dev.sortedparquet.writer.internal.job;

import dev.sortedparquet.encoding.Input;
import dev.sortedparquet.encoding.MemoryLimitException;
import dev.sortedparquet.encoding.internal.message.ByteSize;
import dev.sortedparquet.encoding.internal.vector.RowBytes;
import dev.sortedparquet.writer.internal.memory.SharedBudget;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A job's memory: a stated limit, or a share of a budget. The share of a writer in file scope follows the other jobs'
 * comings and goings until it finishes, because until then it can spill all that it holds.
 */
final class JobMemory implements Closeable {
    private final SharedBudget.@Nullable Share share;
    private final boolean elastic;
    private MemoryPlan plan;

    JobMemory(Layout layout, Settings settings, List<? extends Input> inputs) throws MemoryLimitException {
        if (settings.memoryLimitBytes != null) {
            if (settings.memoryLimitBytes > Runtime.getRuntime().maxMemory()) {
                LoggerFactory.getLogger(JobMemory.class)
                        .warn(
                                "The memory limit of {} is more than Java's heap, so a large job will run out of memory before it spills."
                                        + " Lower the limit, or raise -Xmx.",
                                ByteSize.format(settings.memoryLimitBytes));
            }
            share = null;
            elastic = false;
            plan = MemoryPlan.of(settings.memoryLimitBytes, layout, settings, inputs);
        } else {
            share = settings.budget.open(MemoryPlan.minimum(layout.order().schema(), settings));
            elastic = inputs.isEmpty() && settings.wholeFile;
            plan = elastic
                    ? MemoryPlan.elastic(share.claim(), layout, settings)
                    : MemoryPlan.of(share.claimForGood(), layout, settings, inputs);
        }
    }

    /** Brings what the job holds within a new plan. */
    @FunctionalInterface
    interface Resize {
        void to(MemoryPlan plan) throws IOException;
    }

    MemoryPlan plan() {
        return plan;
    }

    /** The most threads that any plan of this job can have. */
    int maxThreads(Settings settings) {
        return elastic ? settings.threads : plan.threads();
    }

    /** Refuses a row that cannot be handled. {@code number} counts from 1. */
    void admitRow(long bytes, long number) throws MemoryLimitException {
        long needed = RowBytes.limitFor(bytes);
        if (needed > (elastic ? MemoryPlan.BASE_BYTES : plan.limit())) {
            String what = "row " + number + ", which takes " + ByteSize.format(bytes);
            if (share == null || !elastic) {
                throw new MemoryLimitException(what, plan.limit(), needed);
            }
            share.require(needed, what);
        }
    }

    /** Takes up a change in the job's share. */
    void adjust(Resize resize) throws IOException {
        if (share != null && elastic) {
            long limit = share.claim();
            if (limit != plan.limit()) {
                plan = plan.withLimit(limit);
                resize.to(plan);
                share.keep(limit);
            }
        }
    }

    @Override
    public void close() {
        if (share != null) {
            share.close();
        }
    }
}
