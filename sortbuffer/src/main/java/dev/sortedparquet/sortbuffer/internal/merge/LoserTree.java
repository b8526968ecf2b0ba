package dev.sortedparquet.sortbuffer.internal.merge;

import org.jspecify.annotations.Nullable;

/**
 * Finds the run whose next row comes first. Its nodes hold the rows' {@link MergePrefixes}, so a match looks no further
 * unless they tie. Which side wins is random, so no branch depends on it.
 */
final class LoserTree {
    private final int runs;
    private final int runBits;
    private final @Nullable Tiebreak tiebreak;

    /**
     * Two longs for each node. Node 0 is the winner, and node i the loser of the match between its children, 2i and
     * 2i + 1. The runs are the nodes from {@link #runs} on.
     */
    private final long[] nodes;

    /** Compares the whole keys of two runs' next rows. */
    @FunctionalInterface
    interface Tiebreak {
        int compare(int run, int other);
    }

    /** There is no tiebreak if the prefixes hold the whole keys. */
    LoserTree(int runs, int runBits, @Nullable Tiebreak tiebreak) {
        this.runs = runs;
        this.runBits = runBits;
        this.tiebreak = tiebreak;
        this.nodes = new long[4 * runs];
    }

    int winner() {
        return run(nodes[1]);
    }

    /** Gives a run's prefix for the next {@link #playAll}. */
    void set(int run, long high, long low) {
        nodes[2 * (runs + run)] = high;
        nodes[2 * (runs + run) + 1] = low;
    }

    /** Plays every match, once every run has been {@link #set}. */
    void playAll() {
        System.arraycopy(nodes, 2 * play(1), nodes, 0, 2);
    }

    /** Plays the last winner's next row against the losers on its way to the root. */
    void replay(long nextHigh, long nextLow) {
        long high = nextHigh;
        long low = nextLow;
        for (int node = (run(low) + runs) >>> 1; node > 0; node >>>= 1) {
            long otherHigh = nodes[2 * node];
            long otherLow = nodes[2 * node + 1];
            long otherWins = precedes(otherHigh, otherLow, high, low);
            long highSwap = (high ^ otherHigh) & otherWins;
            long lowSwap = (low ^ otherLow) & otherWins;
            nodes[2 * node] = otherHigh ^ highSwap;
            nodes[2 * node + 1] = otherLow ^ lowSwap;
            high ^= highSwap;
            low ^= lowSwap;
        }
        nodes[0] = high;
        nodes[1] = low;
    }

    /** Plays the matches below a node, and returns the node of the run that wins them. */
    private int play(int node) {
        if (node >= runs) {
            return node;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = precedes(nodes[2 * left], nodes[2 * left + 1], nodes[2 * right], nodes[2 * right + 1]) != 0;
        System.arraycopy(nodes, 2 * (leftWins ? right : left), nodes, 2 * node, 2);
        return leftWins ? left : right;
    }

    /** All ones if the first row comes before the other, and otherwise 0. */
    private long precedes(long high, long low, long otherHigh, long otherLow) {
        if (tiebreak != null
                && ((high ^ otherHigh) | ((low ^ otherLow) >>> runBits)) == 0
                && high != MergePrefixes.ENDED) {
            int result = tiebreak.compare(run(low), run(otherLow));
            if (result != 0) {
                return result >> 31;
            }
        }
        return (high - otherHigh - ((low - otherLow) >>> 63)) >> 63;
    }

    private int run(long low) {
        return (int) low & ((1 << runBits) - 1);
    }
}
