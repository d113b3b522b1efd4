import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Runs play's scripts on the JDK's ThreadPoolExecutor, through its public API.
 *
 * <p>Standard input is a socket. The driver first says which JDK it is, and what adaptations it
 * has. A request is a line that says which of those are off, a line "COMMAND|TURNS" for each step,
 * and an empty line. The answer has a line for each step.
 */
final class Driver {
    private Driver() {}

    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> giveUp(thrown));
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (OutputStream out = new FileOutputStream(FileDescriptor.in)) {
            send(out, Runtime.version() + "\n" + Arrays.toString(Adaptation.values()) + "\n");
            for (String off; (off = in.readLine()) != null;) {
                Adaptation.turnOff(off);
                send(out, runScript(in));
            }
        } catch (InterruptedException thrown) {
            giveUp(thrown);
        }
    }

    private static String runScript(BufferedReader in) throws IOException, InterruptedException {
        StringBuilder answer = new StringBuilder();
        Session session = null;
        for (String step; !(step = in.readLine()).isEmpty();) {
            int bar = step.indexOf('|');
            Line line = new Line(step.substring(0, bar));
            String turns = step.substring(bar + 1);
            try {
                if (line.verb.equals("pool"))
                    session = new Session(line);
                answer.append(session == null ? "error There is no pool" : session.step(line, turns));
            } catch (Session.Refusal refusal) {
                answer.append("error ").append(refusal.getMessage());
            }
            answer.append('\n');
        }
        if (session != null)
            session.close();
        return answer.toString();
    }

    private static void send(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    /** For a fault of the driver's. Any other thread would wait for the baton for ever. */
    static void giveUp(Throwable thrown) {
        thrown.printStackTrace();
        Runtime.getRuntime().halt(2);
    }
}
