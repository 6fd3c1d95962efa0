package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.compile;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.raw.Recording.Operation;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class VariationTest extends CollectorCase {

    /** As varied.c prints it. */
    static String values(Operation operation) {
        EntryCall call = operation.call();
        StringBuilder text = new StringBuilder().append(call.async);
        Arrays.stream(call.waits).forEach(wait -> text.append(' ').append(wait));
        Arrays.stream(call.arguments).forEach(argument -> text.append(' ').append(argument));
        for (int i = 0; i < call.maps.kinds().length; i++) {
            text.append(" " + call.maps.addresses()[i] + " " + call.maps.sizes()[i] + " "
                    + call.maps.kinds()[i]);
        }
        return text + " = " + operation.result();
    }

    @Test
    void callsThatHardlyRepeatKeepEveryValue() throws IOException {
        List<String> printed = record(compile("varied.c"), 60_000)
                .run()
                .succeeded()
                .out()
                .lines()
                .toList();
        Recording recording = Recording.in(folder);

        assertThat(recording.losses()).isEmpty();
        assertThat(recording.operations().stream().map(VariationTest::values).toList())
                .isEqualTo(printed);
    }

    @Test
    void aCallThatDiffersInOneQueueTakesFewBytes() throws IOException {
        Recording recording = recordingOf(record(CompiledPrograms.steps("count 200000")));

        assertThat(recording.marks()).isEqualTo(Recording.upTo(200_000));
        assertThat(recording.size()).isLessThan(200_000 * 11);
    }
}
