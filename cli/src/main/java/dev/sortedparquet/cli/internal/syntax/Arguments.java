package dev.sortedparquet.cli.internal.syntax;

import dev.sortedparquet.runtime.spi.ByteSize;
import dev.sortedparquet.sortbuffer.SortKey;
import dev.sortedparquet.storage.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** A parsed command line. The value of a flag that was not given is null, and an error in a value names its flag. */
public final class Arguments {
    private static final String QUOTED = "\"(?:[^\"]++|\"\")*+\"";

    /** A transform, such as {@code bucket(8, "a b") as shard}. Its commas and quotes are its own. */
    private static final String CALL = "(?i:year|month|day|hour|bucket|truncate)\\s*\\((?:[^\")]++|" + QUOTED
            + ")*+\\)(?:[^,\"]++|" + QUOTED + ")*+";

    private static final Pattern NAME =
            Pattern.compile("\\G\\s*(?:\"((?:[^\"]++|\"\")*+)\"|(" + CALL + "|[^,\"]*[^,\"\\s]))\\s*(,|$)");

    private final CommandLine line;
    private final String operand;

    Arguments(CommandLine line, String operand) {
        this.line = line;
        this.operand = operand;
    }

    /** Applies a flag's value to some options, if the flag was given. */
    public static <O, T> O with(O options, @Nullable T value, BiFunction<O, T, O> setter) {
        return value == null ? options : setter.apply(options, value);
    }

    /** There must be at least one. */
    public List<String> operands() {
        if (line.getArgList().isEmpty()) {
            throw new UsageException("Missing " + operand + ": name at least one.");
        }
        return line.getArgList();
    }

    public boolean has(Flag flag) {
        return !all(flag).isEmpty();
    }

    /** The value of each use of a flag, which is empty if it takes none. */
    public List<String> all(Flag flag) {
        List<String> values = new ArrayList<>();
        for (Option used : line.getOptions()) {
            if (flag.name().equals("--" + used.getLongOpt())) {
                values.add(used.getValue(""));
            }
        }
        return values;
    }

    /** The uses of some flags that take values, as they could be given again. */
    public List<String> words(Flag... flags) {
        return Stream.of(flags)
                .flatMap(flag -> all(flag).stream().flatMap(value -> Stream.of(flag.name(), value)))
                .toList();
    }

    /** The same for all flags of some groups. */
    public List<String> words(FlagGroup... groups) {
        return Stream.of(groups)
                .flatMap(group -> group.list().stream())
                .flatMap(flag -> all(flag).stream()
                        .map(value -> flag.label().isEmpty() ? flag.name() : flag.name() + "=" + value))
                .toList();
    }

    /** Returns the flag, which must have been given. */
    public Flag require(Flag flag) {
        if (!has(flag)) {
            throw new UsageException("Missing required option " + flag.withLabel() + ".");
        }
        return flag;
    }

    public @Nullable String text(Flag flag) {
        List<String> values = all(flag);
        return values.isEmpty() ? null : values.get(0);
    }

    public @Nullable Path path(Flag flag) {
        String text = text(flag);
        try {
            return text == null
                    ? null
                    : Location.parseLocal(text)
                            .orElseThrow(() ->
                                    new UsageException(flag.name() + " must be on this machine. Give a local path."));
        } catch (IOException e) {
            throw new UsageException(flag.name() + ": " + e.getMessage());
        }
    }

    /** A constant as it is typed: {@code row-group} for {@code ROW_GROUP}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public <E extends Enum<E>> @Nullable E choice(Flag flag, E[] choices) {
        String text = text(flag);
        if (text == null) {
            return null;
        }
        for (E choice : choices) {
            if (word(choice).equalsIgnoreCase(text)) {
                return choice;
            }
        }
        throw new IllegalArgumentException(flag.name() + " cannot be \"" + text + "\". Use one of: "
                + Stream.of(choices).map(Arguments::word).collect(Collectors.joining(", ")) + ".");
    }

    public @Nullable Long size(Flag flag) {
        String text = text(flag);
        try {
            return text == null ? null : ByteSize.parse(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(flag.name() + ": " + e.getMessage(), e);
        }
    }

    /** The sort keys from each use of a flag. */
    public List<SortKey> keys(Flag flag) {
        return all(flag).stream().flatMap(text -> SortKey.parse(text).stream()).toList();
    }

    /** The column names from each use of a flag, with commas between them. Double quotes protect any name. */
    public List<String> names(Flag flag) {
        List<String> names = new ArrayList<>();
        for (String text : all(flag)) {
            Matcher matcher = NAME.matcher(text);
            do {
                if (!matcher.find()) {
                    throw new IllegalArgumentException(flag.name() + " cannot be '" + text
                            + "'. Give column names with commas between them, in double quotes if they hold a comma.");
                }
                names.add(
                        matcher.group(1) != null
                                ? matcher.group(1).replace("\"\"", "\"")
                                : matcher.group(2).strip());
            } while (!matcher.group(3).isEmpty());
        }
        return names;
    }

    public @Nullable Long longValue(Flag flag) {
        String text = text(flag);
        try {
            return text == null ? null : Long.valueOf(text);
        } catch (NumberFormatException e) {
            throw new UsageException(flag.name() + " cannot be \"" + text + "\". Give a whole number.");
        }
    }

    public @Nullable Integer intValue(Flag flag) {
        Long value = longValue(flag);
        if (value != null && value != value.intValue()) {
            throw new UsageException(flag.name() + " cannot be " + value + ". Give a number from 0 to 2147483647.");
        }
        return value == null ? null : value.intValue();
    }
}
