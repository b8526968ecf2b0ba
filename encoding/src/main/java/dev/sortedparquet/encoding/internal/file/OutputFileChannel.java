package dev.sortedparquet.encoding.internal.file;

import dev.sortedparquet.encoding.internal.message.IoFailures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A new file, written from start to end without buffering. */
public class OutputFileChannel extends OutputStream {
    private final String action;
    private final String remedy;
    private final FileChannel channel;
    private @Nullable EarlySync early;

    /** Creates the file, which must not exist. A failure reads "Cannot write {@code description}: reason. {@code remedy}". */
    public OutputFileChannel(Path path, String description, String remedy) throws IOException {
        this(create(path, description), description, remedy);
    }

    public OutputFileChannel(FileChannel channel, String description, String remedy) {
        this.action = "Cannot write " + description;
        this.remedy = remedy;
        this.channel = channel;
    }

    private static FileChannel create(Path path, String description) throws IOException {
        try {
            return FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw IoFailures.explain(
                    "Cannot write " + description, e, "Check that its folder exists and can be written to.");
        }
    }

    /** From now on, syncs a local file now and then on a thread of its own. */
    public final void syncEarly(Path path) {
        if (path.getFileSystem().equals(FileSystems.getDefault())) {
            early = new EarlySync(channel);
        }
    }

    @Override
    public final void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            for (int done = 0; done < length; ) {
                done += channel.write(ByteBuffer.wrap(
                        bytes, offset + done, Math.min(InputFileChannel.MAX_TRANSFER_BYTES, length - done)));
            }
            if (early != null) {
                early.wrote(length);
            }
        } catch (IOException e) {
            throw IoFailures.explain(action, e, remedy);
        }
    }

    /** Returns once all that was written is on the disk. */
    public final void syncAndClose() throws IOException {
        try {
            channel.force(true);
            if (early != null) {
                early.await();
                early.rethrow();
            }
            channel.close();
        } catch (IOException e) {
            throw IoFailures.explain(action, e, remedy);
        }
    }

    @Override
    public final void close() throws IOException {
        if (early != null) {
            early.await();
        }
        try {
            channel.close();
        } catch (IOException e) {
            throw IoFailures.explain(action, e, remedy);
        }
    }
}
