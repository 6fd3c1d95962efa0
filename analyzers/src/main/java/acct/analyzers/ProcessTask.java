package acct.analyzers;

import acct.formats.Scheduler;
import acct.formats.dataset.ProcessRow;
import java.io.Serializable;

/**
 * A pass over one process's tables, for {@link Report#forEachProcess}. It may run on another machine, so neither it
 * nor its result may refer to the run or to the state of a replay. Write it as a record: a serializable lambda slows
 * the start of the JVM.
 */
public interface ProcessTask<R extends Serializable> extends Scheduler.Task<Run, ProcessRow, R> {}
