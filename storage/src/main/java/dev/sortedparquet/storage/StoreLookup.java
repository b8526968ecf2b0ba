package dev.sortedparquet.storage;

import dev.sortedparquet.storage.internal.hadoop.HadoopStores;
import dev.sortedparquet.storage.spi.Store;
import dev.sortedparquet.storage.spi.StoreProvider;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the store that a URI names. */
final class StoreLookup {
    /** A scheme has two characters or more, which tells it from a drive letter. */
    private static final Pattern URI_PARTS =
            Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):(?=/)(?://([^/]*))?(.*)", Pattern.DOTALL);

    private StoreLookup() {}

    static Location parse(String argument) throws IOException {
        Matcher parts = URI_PARTS.matcher(argument);
        return parts.matches()
                ? open(argument, parts.group(1), Objects.toString(parts.group(2), ""), parts.group(3))
                : Location.of(Path.of(argument));
    }

    static boolean isLocal(String argument) {
        Matcher parts = URI_PARTS.matcher(argument);
        return !parts.matches() || parts.group(1).equalsIgnoreCase("file");
    }

    static Location of(URI uri) throws IOException {
        if (uri.isOpaque() || uri.getRawQuery() != null || uri.getRawFragment() != null) {
            throw new IOException(
                    "Cannot open " + uri.toString().replaceFirst("//.*@", "//")
                            + ": it is not the URI of a file. Write scheme://host/path, with %3F for ? and %23 for # in a name.");
        }
        if (uri.getScheme() == null && uri.getRawAuthority() == null) {
            return Location.of(Path.of(uri.getPath()));
        }
        return open(
                uri.toString(),
                Objects.toString(uri.getScheme(), "file"),
                Objects.toString(uri.getRawAuthority(), ""),
                uri.getPath());
    }

    private static Location open(String shown, String scheme, String authority, String given) throws IOException {
        if (scheme.equalsIgnoreCase("s3") && (authority.contains(":") || authority.contains("@"))) {
            // Neither it nor the path is shown, since a secret key can have a slash.
            throw new IOException(
                    "Cannot open an s3:// URI that has keys or a port in it. Write s3://bucket/path, and put the keys and the endpoint in the environment.");
        }
        String path = given.isEmpty() ? "/" : given.replaceFirst("(?<=.)/+$", "");
        if (scheme.equalsIgnoreCase("file")) {
            if (!authority.isEmpty() && !authority.equalsIgnoreCase("localhost")) {
                throw new IOException("Cannot open " + shown + ": \"" + authority
                        + "\" stands where a host would. Write file:/// and then an absolute path.");
            }
            // A File knows what to make of the slash before a drive letter.
            return Location.of(new File(path).toPath());
        }
        try {
            URI root = new URI(scheme.toLowerCase(Locale.ROOT) + "://" + authority + "/");
            for (StoreProvider provider : ServiceLoader.load(StoreProvider.class, StoreLookup.class.getClassLoader())) {
                Store store = provider.open(root, path);
                if (store != null) {
                    return new Location(store, path).normalize();
                }
            }
            return new Location(HadoopStores.open(root, path), path).normalize();
        } catch (URISyntaxException e) {
            throw new IOException(
                    "Cannot open " + shown + ": \"" + authority + "\" is not a host or a bucket. Check the URI.", e);
        } catch (NoClassDefFoundError e) {
            throw new IOException(
                    "Cannot open " + shown
                            + (scheme.equalsIgnoreCase("s3")
                                    ? ": this URI needs the S3 store, which is not on the class path. Add dev.sortedparquet:sorted-parquet-s3."
                                    : ": this URI needs Hadoop, which is not on the class path."
                                            + " Add org.apache.hadoop:hadoop-client-api and hadoop-client-runtime, or use a local path."),
                    e);
        }
    }
}
