import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One pool's life: carries out lines, and describes the pool as `play --terse` would. */
final class Session {
    /** A line that makes no sense now. The message is how play's refusal of that kind begins. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String opening) {
            super(opening);
        }
    }

    private interface Call {
        void make() throws InterruptedException, ExecutionException, TimeoutException;
    }

    private final Stage stage = new Stage();
    private final List<Task> tasks = new ArrayList<>();
    private final Pool pool;
    private boolean stopped; // Java does not say whether it is in SHUTDOWN or in STOP

    Session(Line line) throws Refusal {
        try {
            pool = new Pool(line, stage);
        } catch (IllegalArgumentException refused) {
            throw new Refusal("Creation gives EX_INVALID");
        } catch (UnsupportedOperationException refused) {
            throw new Refusal("Java has no such pool");
        }
    }

    String step(Line line, String turns) throws Refusal, InterruptedException {
        stage.follow(turns);
        pool.handled = 0;
        Object result = carryOut(line);
        settle();
        return "result=" + result + describe();
    }

    /** Ends every thread. */
    void close() {
        pool.shutdownNow();
        tasks.forEach(task -> task.end("stopped"));
        stage.settle();
    }

    private Object carryOut(Line line) throws Refusal, InterruptedException {
        switch (line.verb) {
            case "execute", "submit": return handIn(line);
            case "cancel": return cancel(taskIn(line), line.says("interrupt"));
            case "get": return get(futureOf(taskIn(line)), line.number("within", 0));
            case "remove": return remove(taskIn(line));
            case "prestart": return pool.prestartAllCoreThreads();
            case "resize": return statusOf(() -> pool.resize(line));
            case "set": return statusOf(() -> set(line));
            case "stats": return stats();
            case "shutdown-now": return shutdownNow();
            case "await": return await(line.number(Line.OPERAND, 0));
            case "finish": finish(line); break;
            case "fail": end(taskIn(line), "failed"); break;
            case "advance": advance(line.number(Line.OPERAND, 0)); break;
            case "shutdown": pool.shutdown(); break;
            case "pool", "show": break;
            default: throw new Refusal("Java has no such command");
        }
        return "";
    }

    /** Our name for the way in which a call ends, or Java's if we have none. */
    private static String statusOf(Call call) throws InterruptedException {
        try {
            call.make();
            return "EX_OK";
        } catch (RejectedExecutionException thrown) {
            return "EX_REJECTED";
        } catch (IllegalArgumentException thrown) {
            return "EX_INVALID";
        } catch (UnsupportedOperationException thrown) {
            return "EX_UNSUPPORTED";
        } catch (CancellationException thrown) {
            return "EX_CANCELLED";
        } catch (ExecutionException | Task.Failure thrown) {
            return "EX_FAILED";
        } catch (TimeoutException thrown) {
            return "EX_TIMEOUT";
        } catch (ClassCastException | StackOverflowError thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    private String handIn(Line line) throws InterruptedException {
        List<String> results = new ArrayList<>();
        for (int left = line.number(Line.OPERAND, 1); left > 0; left--) {
            Task task = new Task(tasks.size() + 1, line, stage);
            tasks.add(task);
            String status = statusOf(line.verb.equals("execute")
                ? () -> pool.execute(task)
                : () -> task.future = (FutureTask<?>) pool.submit(task));
            if (!status.equals("EX_OK") && task.runs == 0)
                task.state = "refused";
            results.add(status);
            settle();
        }
        return String.join(",", results);
    }

    private Task taskIn(Line line) throws Refusal {
        int number = line.number(Line.OPERAND, 0);
        if (number > tasks.size())
            throw new Refusal("There is no task with that number");
        return tasks.get(number - 1);
    }

    private static FutureTask<?> futureOf(Task task) throws Refusal {
        if (task.future == null)
            throw new Refusal("That task has no future");
        return task.future;
    }

    private static void end(Task task, String how) throws Refusal {
        if (!task.isRunning())
            throw new Refusal("That task is not running");
        task.end(how);
    }

    private void finish(Line line) throws Refusal {
        if (!line.word(Line.OPERAND, "").equals("all")) {
            end(taskIn(line), "succeeded");
            return;
        }
        while (tasks.stream().anyMatch(Task::isRunning)) {
            end(tasks.stream().filter(Task::isRunning).findFirst().orElseThrow(), "succeeded");
            settle();
        }
    }

    private boolean cancel(Task task, boolean interrupt) throws Refusal {
        boolean cancelled = futureOf(task).cancel(interrupt);
        if (cancelled && Adaptation.CANCEL_FREES_THE_SLOT.isOn())
            pool.remove(task.future);
        return cancelled;
    }

    private String get(FutureTask<?> future, long millis) throws InterruptedException {
        stage.await(future::isDone, stage.now() + millis);
        return statusOf(() -> future.get(0, TimeUnit.SECONDS));
    }

    private void advance(long millis) throws InterruptedException {
        stage.await(() -> false, stage.now() + millis);
    }

    private String await(long millis) throws InterruptedException {
        stage.await(pool::isTerminated, stage.now() + millis);
        return pool.awaitTermination(0, TimeUnit.SECONDS) ? "EX_OK" : "EX_TIMEOUT";
    }

    private boolean remove(Task task) throws Refusal {
        if (!task.madeBy.verb.equals("execute"))
            throw new Refusal("`remove` is for a task from `execute`");
        boolean found = pool.remove(task);
        if (found)
            lose(task, "returned");
        return found;
    }

    private void set(Line line) {
        if (line.has("queue"))
            pool.queue.setCapacity(line.number("queue", 0));
        else if (line.has("keep-alive"))
            pool.setKeepAlive(line.number("keep-alive", 0));
        else if (line.has("core-times-out"))
            pool.allowCoreThreadTimeOut(line.says("core-times-out"));
        else
            pool.setPolicy(line);
    }

    private int shutdownNow() {
        stopped = true;
        List<Runnable> unstarted = pool.shutdownNow();
        unstarted.forEach(each -> lose(taskInside(each), "returned"));
        return unstarted.size();
    }

    private static void lose(Task task, String state) {
        task.state = state;
        if (task.future != null && Adaptation.DROP_CANCELS_THE_FUTURE.isOn())
            task.future.cancel(false);
    }

    /** Java tells nobody of a drop. It shows as a waiting task that is not in the queue. */
    private void settle() {
        stage.settle();
        for (Task task : tasks)
            if (task.state.equals("queued") && !pool.queue.contains(task.queuedAs))
                lose(task, "dropped");
    }

    private Task taskInside(Runnable queued) {
        return tasks.stream().filter(task -> task.queuedAs == queued).findFirst().orElseThrow();
    }

    private String stats() {
        return list(Stream.of(pool.getPoolSize(), pool.getActiveCount(), pool.getLargestPoolSize(),
                              pool.queue.size(), pool.getCompletedTaskCount(), pool.getTaskCount(),
                              pool.rejected.size()));
    }

    private String describe() throws InterruptedException {
        List<String> views = new ArrayList<>();
        for (Task task : tasks)
            views.add(task.state + ":" + task.runs + ":" + task.thread + ":" + futureState(task));
        return " handled=" + pool.handled + " time=" + stage.now() + " state=" + runState()
            + " count=" + pool.getPoolSize()
            + " core=" + pool.getCorePoolSize() + " max=" + pool.getMaximumPoolSize()
            + " workers=" + list(stage.workers().stream().map(name -> name + ":" + taskOn(name)))
            + " queued=" + pool.queue.size()
            + " queue=" + list(pool.queue.inOrder().stream().map(each -> taskInside(each).number))
            + " tasks=" + String.join(",", views);
    }

    private String runState() {
        if (!pool.isShutdown())
            return "RUNNING";
        return pool.isTerminated() ? "TERMINATED" : stopped ? "STOP" : "SHUTDOWN";
    }

    private int taskOn(String thread) {
        return tasks.stream().filter(task -> task.isRunning() && task.thread.equals(thread))
            .mapToInt(task -> task.number).findFirst().orElse(0);
    }

    private static String futureState(Task task) throws InterruptedException {
        if (task.future == null)
            return "";
        if (!task.future.isDone())
            return task.isRunning() ? "running" : "pending";
        if (task.future.isCancelled())
            return "cancelled";
        return statusOf(task.future::get).equals("EX_OK") ? "succeeded" : "failed";
    }

    private static String list(Stream<?> items) {
        return items.map(Object::toString).collect(Collectors.joining(","));
    }
}
