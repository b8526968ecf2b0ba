package dev.sortedparquet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sortedparquet.encoding.testing.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as exporters really write them. Every row is written, or else counted. */
class ExportedFilesTest extends CommandFixture {
    /** The counts are the rows read, the bad rows and the skipped rows. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', commentCharacter = '~', textBlock = """
        aa.csv: fruit,colour / pear,green ;; ab.csv: plum,red # -k fruit # 2|0|0 # fruit VARCHAR, colour VARCHAR / pear,green / plum,red
        one.csv: fruit,colour / pear,green ;; two.csv: plum,red # -k fruit --first-header-only # 2|0|0 # fruit VARCHAR, colour VARCHAR / pear,green / plum,red
        aa.csv: id,town / 2,Oslo ;; ab.csv: 1,Rome / 3,Bern # -k id # 3|0|0 # id BIGINT, town VARCHAR / 1,Rome / 2,Oslo / 3,Bern
        aa.csv: id;note / 2;a,b ;; ab.csv: 1;c,d # -k id # 2|0|0 # id BIGINT, note VARCHAR / 1,c,d / 2,a,b
        a.csv: id,v / 2,x / ID,V / 1,y # -k id # 3|0|1 # id BIGINT, v VARCHAR / 1,y / 2,x
            a.csv: id,name,amt / 1,a,5 / 2,b,6 ;; b.csv: 3,c,oops / 4,d,7 # -k id --max-bad-rows 1 # 4|1|0 # id BIGINT, name VARCHAR, amt BIGINT / 1,a,5 / 2,b,6 / 4,d,7
            a.csv: t,x,y / A,1,2 ;; b.csv: C,-,25 / D,3,4 # -k t --null - # 3|0|0 # t VARCHAR, x BIGINT, y BIGINT / A,1,2 / C,null,25 / D,3,4
            a.csv: id,v / 2,x / id,v / 1,y # -k id # 3|0|1 # id BIGINT, v VARCHAR / 1,y / 2,x
        a.csv: "a","b" / "q","x" / "a","b" / "a","b" / "p","y" # -k a # 4|0|2 # a VARCHAR, b VARCHAR / p,y / q,x
        a.csv: "Source","Indicators", / / "Updated","2025-01-28", / / "Country","Code","2020","2021", / "B","BBB","3.5","", # -k Country --columns Country,2020 # 1|0|0 # Country VARCHAR, 2020 DECIMAL(18,1) / B,3.5
        a.csv: town,2019,2020 / Oslo,5,7 / Bern,1,2 # -k town # 2|0|0 # town VARCHAR, 2019 BIGINT, 2020 BIGINT / Bern,1,2 / Oslo,5,7
        a.csv: a,b / 2,x, / 1,y, # -k a # 2|0|0 # a BIGINT, b VARCHAR / 1,y / 2,x
        a.csv: "a","b" / "r1",2,"x" / "r2",1,"y" # -k a --columns a,b # 2|0|0 # a BIGINT, b VARCHAR / 1,y / 2,x
        a.csv: id,town / 2,Oslo / , / , # -k id # 3|0|2 # id BIGINT, town VARCHAR / 2,Oslo
        a.csv: id|v|w / 2|a|b / || / 1|c|d / || # -k id # 4|0|1 # id BIGINT, v VARCHAR, w VARCHAR / 1,c,d / 2,a,b / null,null,null
        a.tsv: 2<tab>one\\ntwo / 1<tab>\\N # -k column1 --no-header --escape \\ # 2|0|0 # column1 BIGINT, column2 VARCHAR / 1,null / 2,one<newline>two
        a.csv: 2,"say \\"hi\\"" / 1,a\\,b\\\\ # -k column1 --no-header --escape \\ # 2|0|0 # column1 BIGINT, column2 VARCHAR / 1,a,b\\ / 2,say "hi"
        a.json: {"Records":[{"id":2},{"id":1}]} # -k id --records Records # 2|0|0 # id BIGINT / 1 / 2
        a.json: {"n":{"items":[0]},"data":{"next":"]","items":[{"id":2},{"id":1}]},"z":1} # -k id --records data.items # 2|0|0 # id BIGINT / 1 / 2
        a.csv: a,b,c / 2,x / 1,y,z # -k a --pad-rows # 2|0|0 # a BIGINT, b VARCHAR, c VARCHAR / 1,y,z / 2,x,null
        a.tsv: a<tab>b<tab>c / 2 / 1<tab>5<tab>6 # -k a --pad-rows # 2|0|0 # a BIGINT, b BIGINT, c BIGINT / 1,5,6 / 2,null,null
        a.csv: a,b,c / 2,x / 1,y,z # -k a --max-bad-rows 1 # 2|1|0 # a BIGINT, b VARCHAR, c VARCHAR / 1,y,z
        a.jsonl: {"a":2} / {"a":3,"b":"cu / {"a":1} # -k a --max-bad-rows 1 # 3|1|0 # a BIGINT / 1 / 2
        a.csv: id,v / --,---- / 2,5 / 1,6 / / (2 rows affected) # -k id --max-bad-rows 2 # 4|2|0 # id BIGINT, v BIGINT / 1,6 / 2,5
        a.csv: id / 2 / 1 / (2 rows affected) # -k id --max-bad-rows 1 # 3|1|0 # id BIGINT / 1 / 2
        a.csv: id,v / 1,5 / 2,oops / 3,6 / 3,7 # -k id --max-bad-rows 1 --dedupe first --expect-rows 4 # 4|1|0 # id BIGINT, v BIGINT / 1,5 / 3,6
        a.csv: id,v / 1,300 / 2,5 # -k id --max-bad-rows 1 --type v=tinyint # 2|1|0 # id BIGINT, v TINYINT / 2,5
        """)
    void theTableInTheFileIsFound(String inputs, String flags, String counts, String expected)
            throws IOException, SQLException {
        Outcome outcome = write(files(inputs) + flags + " --json -o @out.parquet");
        assertThat(table("out.parquet")).isEqualTo(expected);
        assertThat(reported("rows + duplicatesDropped + badRows + skippedRows, badRows, skippedRows", outcome))
                .containsExactly(counts);
        assertThat(reported("rowsRead", outcome)).containsExactly(counts.substring(0, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', commentCharacter = '~', textBlock = """
        one.csv: fruit,colour / pear,green ;; two.csv: plum,red # -k fruit # --first-header-only
        a.csv: t,x,y / A,1,2 ;; b.csv: C,1999,2000 / D,3,4 # -k t # --first-header-only
            a.json: {"Records":[{"id":2},{"id":1}]} # -k id # --records Records
        a.json: {"data":{"items":[{"id":2}]}} # -k id # --records data.items
        a.csv: a,b,c / 2,x / 1,y,z # -k a # --pad-rows
        a.csv: a,b,c / 2,x / 1,y,z # -k a # --max-bad-rows
        a.jsonl: {"a":2} / {"a":3,"b":"cu # -k a # --max-bad-rows
        a.csv: id,v / 2,5 / 1,6 / (2 rows affected) # -k id # --max-bad-rows
        a.csv: id,v / --,---- / 2,5 # -k id # --max-bad-rows
        a.csv: id,v / 1,5 / 2 / 3,6 / 4,7,8 # -k id --max-bad-rows 1 --bad-rows @new/bad.jsonl # line 3
        a.csv: id,v / 1,5 # -k id --bad-rows @a.csv --overwrite # one of the inputs
        """)
    void theErrorNamesTheWayForward(String inputs, String flags, String message) throws IOException, SQLException {
        assertThat(refusal(files(inputs) + flags + " -o @made/for/out.parquet")).contains(message);
    }

    @Test
    void badRowsAreKeptAsTheyWereWritten() throws IOException, SQLException {
        String flags = "-k id --max-bad-rows 2 --bad-rows @logs/bad.jsonl --if-exists append -o @new/t";
        write(files("a.csv: id,v / 1,\"two / lines\" / 2,é,3 ;; b.jsonl: {\"id\":3} / {\"id\"") + flags);
        write(files("c.csv: id,v / 4,x / four,\"y\"") + flags);

        assertThat(select("id", "new/t")).containsExactlyInAnyOrder("1", "3", "4");
        assertThat(DuckDb.query(
                        "SELECT parse_filename(file), line, text, len(reason) > 0 FROM $1",
                        work.resolve("logs/bad.jsonl")))
                .containsExactly("a.csv|4|2,é,3|true", "b.jsonl|2|{\"id\"|true", "c.csv|3|four,\"y\"|true");
        assertThat(work.resolve("logs").toFile().list()).containsExactly("bad.jsonl");
        assertThat(refusal("@c.csv -k id --bad-rows @logs/bad.jsonl -o @other.parquet"))
                .contains("bad.jsonl", "--overwrite");
        assertThat(refusal("@c.csv -k id --bad-rows @new/t/bad.jsonl --overwrite --file-rows 9 -o @new/t"))
                .contains("Put it outside");

        write("@c.csv -k v --bad-rows @logs/bad.jsonl --overwrite -o @other.parquet");
        assertThat(work.resolve("logs/bad.jsonl")).isEmptyFile();
    }

    @ParameterizedTest
    @CsvSource({"b.parquet, in", "day=1_$folder$, in", "day=1/b.parquet, in/**/*.parquet"})
    void emptyFilesInAFolderAreSkippedAndCounted(String name, String input) throws IOException, SQLException {
        parquet("in/day=1/a.parquet", "SELECT 1 k");
        Files.createFile(work.resolve("in").resolve(name));
        assertThat(reported("rows, skippedFiles", write("@" + input + " -k k --json -o @out.parquet")))
                .containsExactly("1|1");
        write("@in -k k --partition-by day --overwrite -o @in");
        assertThat(select("k", "in")).containsExactly("1");
    }

    @Test
    void catShowsTextAsWriteWouldStoreIt() throws IOException {
        text("a.csv", "k;old / " + "1;5 / ".repeat(100_000) + "2;0,5 / 3");
        String flags = " @a.csv --rename old=v --max-bad-rows 1";
        assertThat(run("cat --limit 1" + flags).succeeded().out()).isEqualTo("{\"k\":1,\"v\":5.0}\n");
        assertThat(run("inspect --schema" + flags).succeeded().out()).isEqualTo("k bigint\nv decimal(18,1)\n");
        Outcome last = run("cat --offset 100001" + flags).succeeded();
        assertThat(last.out()).isEqualTo("{\"k\":2,\"v\":0.5}\n");
        assertThat(last.err()).contains("line 100003");
    }

    @Test
    void catJumpsToTheRowThatCheckNames() throws IOException, SQLException {
        Path file = work.resolve("a.parquet");
        DuckDb.execute("COPY (SELECT if(i = 7000, -1, i) k FROM range(9000) t(i)) TO $1 (ROW_GROUP_SIZE 2048)", file);
        Outcome fault = run("check -k k @a.parquet");
        Matcher row = Pattern.compile("row (\\d+)").matcher(fault.out() + fault.err());
        assertThat(row.find()).isTrue();
        assertThat(run("cat @a.parquet --limit 1 --offset " + row.group(1)).out())
                .isEqualTo("{\"k\":-1}\n");
        assertThat(run("cat @a.parquet @a.parquet --limit 2 --offset 9000").out())
                .isEqualTo("{\"k\":8999}\n{\"k\":0}\n");
    }

    @ParameterizedTest
    @CsvSource({"-T, s3://lake/tmp", "-T, hdfs:/tmp", "--bad-rows, s3://lake/bad.jsonl", "--schema, gs://lake/s.sql"})
    void aFlagThatNamesALocalFileRefusesAnotherStore(String flag, String uri) throws Exception {
        text("a.csv", "id / 1");
        assertThat(refusal("@a.csv -k id -o @out.parquet " + flag + " " + uri)).contains("must be on this machine");
    }

    @Test
    void aFlagThatNamesALocalFileTakesAFileUri() throws Exception {
        text("a.csv", "id,v / 1,5 / 2");
        write("@a.csv -k id -o @out.parquet --max-bad-rows 1 -T file:" + work + " --bad-rows file://" + work
                + "/bad.jsonl");
        assertThat(work.resolve("bad.jsonl")).content().hasLineCount(1);
    }
}
