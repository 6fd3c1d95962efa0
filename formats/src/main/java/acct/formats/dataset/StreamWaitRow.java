package acct.formats.dataset;

public record StreamWaitRow(
        @Doc("the process, as in `processes`") long process,

        @Doc("the event in which it was asked for, or else the last one before, or -1")
        long seq,

        @Doc("when the host asked for it, on the clock of `events.start_ns`")
        long startNs,

        @Doc("the stream that waits, as in `device_work`") long waitingStream,
        @Doc("the stream waited for") long awaitedStream,

        @Doc("it covers what had been launched on that stream by this time")
        long awaitedUpToNs) {}
