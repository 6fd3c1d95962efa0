package acct.analyzers.errors;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Finding;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.formats.dataset.CudaCallRow;
import acct.formats.dataset.ErrorRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ErrorOriginTest {
    private final TraceBuilder trace = new TraceBuilder().onGpu("gcc");
    private final Data u = trace.data("u", 4096);

    private Finding finding() throws IOException {
        return trace.report(new ErrorsAnalyzer()).findings().get(0);
    }

    private List<Object> suspects() throws IOException {
        return ((List<?>) finding().evidence().get("suspects"))
                .stream().<Object>map(each -> ((Map<?, ?>) each).get("line")).toList();
    }

    @Test
    void aFaultIsBlamedOnKernelsThatNoReturnedWaitHasCovered() throws IOException {
        trace.kernel(1).async(1).await(2).async(2).waitsFor(1).await(3).waitsFor(2);
        trace.kernel(4).async(2).kernel(5).async(3).await(6).waitsFor().fails(ErrorRow.Cause.DEVICE_FAULT, null);

        assertThat(suspects()).containsExactly(4, 5);
    }

    @Test
    void aCudaEventClearsItsStreamUpToItsRecord() throws IOException {
        trace.cuda(1, CudaCallRow.Action.LAUNCH, 7, null).cuda(2, CudaCallRow.Action.RECORD_EVENT, 7, 100L);
        trace.cuda(3, CudaCallRow.Action.LAUNCH, 7, null).cuda(4, CudaCallRow.Action.LAUNCH, 8, null);
        trace.cuda(5, CudaCallRow.Action.SYNC_EVENT, 0, 100L).cuda(6, CudaCallRow.Action.SYNC_STREAM, 8, null);
        trace.fails(ErrorRow.Cause.DEVICE_FAULT, null);

        assertThat(suspects()).containsExactly(3);
    }

    @Test
    void withoutALaunchTheOriginIsUnknown() throws IOException {
        trace.await(1).waitsFor().fails(ErrorRow.Cause.DEVICE_FAULT, null);

        assertThat(finding().message()).contains("origin is unknown");
    }

    @Test
    void absentDataLeadsToTheEndOfItsMapping() throws IOException {
        trace.enter(1).maps(u).exit(2).unmaps(u).kernel(3).fails(ErrorRow.Cause.MAPPING, u);

        assertThat(finding().location().line()).isEqualTo(2);
    }

    @Test
    void orToTheMappingThatHoldsAPartOrIsOnAnotherDevice() throws IOException {
        trace.enter(1).maps(u.part(0, 1024)).kernel(3).fails(ErrorRow.Cause.MAPPING, u);
        TraceBuilder other = new TraceBuilder().onGpu("gcc");
        other.device(1).enter(1).maps(u).device(0).kernel(3).fails(ErrorRow.Cause.MAPPING, u);

        assertThat(finding().evidence()).containsEntry("history", "partly_present");
        assertThat(other.report(new ErrorsAnalyzer()).findings().get(0).evidence())
                .containsEntry("history", "wrong_device");
    }
}
