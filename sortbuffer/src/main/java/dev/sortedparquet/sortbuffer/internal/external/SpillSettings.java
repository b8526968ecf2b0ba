package dev.sortedparquet.sortbuffer.internal.external;

import dev.sortedparquet.sortbuffer.internal.spill.BlockCompression;
import java.nio.file.Path;

/**
 * Where and how a sort spills.
 *
 * @param parent the folder in which the job makes one of its own
 * @param limitBytes the most that its files may take at one time
 * @param keep whether the files stay when the job ends
 */
public record SpillSettings(Path parent, long limitBytes, BlockCompression compression, boolean keep) {}
