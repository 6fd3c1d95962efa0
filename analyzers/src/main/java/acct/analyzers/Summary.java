package acct.analyzers;

import java.util.List;
import java.util.Map;

/**
 * What an analyzer measured, apart from its findings.
 *
 * @param lines for people
 * @param data the same for programs: numbers, strings, booleans, and lists and maps of these
 */
public record Summary(String analyzer, List<String> lines, Map<String, Object> data) {}
