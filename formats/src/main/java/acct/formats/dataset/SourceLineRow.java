package acct.formats.dataset;

public record SourceLineRow(
        @Doc("its file") String file,
        @Doc("its number, from 1") int line,
        @Doc("its text") String text) {}
