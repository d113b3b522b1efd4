/* The driver for java.util.concurrent: the same requests and the same work as driver.h and ours.c.
 * One JVM, with default flags, answers every request of a run. */
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.concurrent.*;

public final class Driver {
    static final int QUEUE_CAPACITY = 1024, BURST = 64, HOUR_MILLIS = 60 * 60 * 1000;
    static final Runnable NOTHING = () -> {};

    record Request(String work, String variant, int producers, int workers, int count, int nanos) {}

    interface Step {
        void run(int i) throws Exception;
    }

    static void require(boolean holds, String what) {
        if (!holds)
            throw new IllegalStateException(what);
    }

    static double nsEach(long start, int count) {
        return (double) (System.nanoTime() - start) / count;
    }

    static void runThreads(int count, Step body) throws Exception {
        FutureTask<?>[] threads = new FutureTask<?>[count];
        for (int i = 0; i < count; i++) {
            int index = i;
            threads[i] = new FutureTask<>(() -> {
                body.run(index);
                return null;
            });
            new Thread(threads[i]).start();
        }
        for (FutureTask<?> thread : threads)
            thread.get();
    }

    static double medianMicros(int count, ExecutorService pool, Step trip) throws Exception {
        double[] times = new double[count];
        for (int i = 0; i < count; i++) {
            long start = System.nanoTime();
            trip.run(i);
            times[i] = nsEach(start, 1000);
        }
        close(pool);
        Arrays.sort(times);
        return times[count / 2];
    }

    static void close(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        require(pool.awaitTermination(1, TimeUnit.MINUTES), "termination");
    }

    static ThreadPoolExecutor startedPool(Request asked) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(asked.workers, asked.workers, 0,
            TimeUnit.SECONDS,
            asked.variant.equals("transfer") ? new LinkedTransferQueue<>()
                                             : new LinkedBlockingQueue<>());
        pool.prestartAllCoreThreads();
        return pool;
    }

    static void keepBusy(int nanos) {
        long end = System.nanoTime() + nanos;
        while (System.nanoTime() < end)
            continue;
    }

    static double tasks(Request asked) throws Exception {
        ThreadPoolExecutor pool = startedPool(asked);
        Runnable task = asked.nanos == 0 ? NOTHING : () -> keepBusy(asked.nanos);
        long start = System.nanoTime();
        runThreads(asked.producers, thread -> {
            for (int left = asked.count / asked.producers; left > 0; left--)
                pool.execute(task);
        });
        close(pool);
        double each = nsEach(start, asked.count);
        require(pool.getCompletedTaskCount() == asked.count, "running every task");
        return each;
    }

    static double queue(Request asked) throws Exception {
        BlockingQueue<Runnable> queue = asked.variant.equals("array")
            ? new ArrayBlockingQueue<>(QUEUE_CAPACITY)
            : new LinkedBlockingQueue<>(QUEUE_CAPACITY);
        long start = System.nanoTime();
        runThreads(asked.producers + asked.workers, thread -> {
            if (thread < asked.producers)
                for (int left = asked.count / asked.producers; left > 0; left--)
                    queue.put(NOTHING);
            else
                for (int left = asked.count / asked.workers; left > 0; left--)
                    queue.take();
        });
        return nsEach(start, asked.count);
    }

    static double roundTrip(Request asked) throws Exception {
        ExecutorService pool = startedPool(asked);
        return medianMicros(
            asked.count, pool, i -> require(pool.submit(() -> pool).get() == pool, "get"));
    }

    static double bursts(Request asked) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        return medianMicros(asked.count, pool, i -> {
            CountDownLatch done = new CountDownLatch(BURST);
            Runnable task = asked.nanos == 0 ? done::countDown : () -> {
                keepBusy(asked.nanos);
                done.countDown();
            };
            for (int left = BURST; left > 0; left--)
                pool.execute(task);
            done.await();
        });
    }

    /* An action with a field, since a RecursiveTask would box every answer. */
    static final class Fib extends RecursiveAction {
        private static final long serialVersionUID = 1;
        long n;

        Fib(long n) {
            this.n = n;
        }

        @Override
        protected void compute() {
            if (n < 2)
                return;
            Fib left = new Fib(n - 1), right = new Fib(n - 2);
            left.fork();
            right.compute();
            left.join();
            n = left.n + right.n;
        }
    }

    static double forkJoin(Request asked) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(asked.workers);
        return medianMicros(asked.count, pool, i -> {
            Fib whole = new Fib(30);
            pool.invoke(whole);
            require(whole.n == 832040, "fib(30)");
        }) / 1000;
    }

    static long scattered(long i, long limit) {
        long odd = 0x9E3779B97F4A7C15L, once = i * odd;
        return ((once ^ once >>> 32) * odd >>> 33) % limit;
    }

    /* Cancel must take the timer out of the queue, as ours does. By default Java leaves it there
     * until it is due, which would put half of the work outside the measurement. */
    static double timers(Request asked) throws Exception {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(asked.workers);
        pool.setRemoveOnCancelPolicy(true);
        boolean equal = asked.variant.equals("equal");
        Future<?>[] batch = new Future<?>[asked.variant.equals("brief") ? 1 : asked.count];
        long start = System.nanoTime();
        for (int done = 0; done < asked.count; done += batch.length) {
            for (int i = 0; i < batch.length; i++) {
                long delay = HOUR_MILLIS + (equal ? 0 : scattered(done + i, HOUR_MILLIS));
                batch[i] = pool.schedule(NOTHING, delay, TimeUnit.MILLISECONDS);
            }
            for (Future<?> timer : batch)
                require(timer.cancel(false), "cancel");
        }
        double each = nsEach(start, asked.count);
        close(pool);
        return each;
    }

    static long bytesInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /* Each task carries an argument, as ours does. */
    static double memory(Request asked) {
        long before = bytesInUse();
        BlockingQueue<Runnable> backlog = new LinkedBlockingQueue<>();
        for (int i = 0; i < asked.count; i++)
            backlog.add(asked::count);
        return (double) (bytesInUse() - before) / backlog.size();
    }

    static double measure(Request asked) throws Exception {
        return switch (asked.work) {
            case "tasks" -> tasks(asked);
            case "queue" -> queue(asked);
            case "trip" -> roundTrip(asked);
            case "bursts" -> bursts(asked);
            case "fib" -> forkJoin(asked);
            case "timers" -> timers(asked);
            case "memory" -> memory(asked);
            default -> throw new IllegalArgumentException(asked.work);
        };
    }

    public static void main(String[] unused) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null;) {
            String[] words = line.split(" ");
            int[] n = Arrays.stream(words).skip(2).mapToInt(Integer::parseInt).toArray();
            System.out.println(measure(new Request(words[0], words[1], n[0], n[1], n[2], n[3])));
        }
    }
}
