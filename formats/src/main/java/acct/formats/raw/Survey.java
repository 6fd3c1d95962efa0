package acct.formats.raw;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What a pass over a raw file finds.
 *
 * @param sites one example shape of every distinct site, which is (entry, caller, kernel, callee) for an {@link
 *     EntryCall} and (event, caller, reported, parentConstruct, implicit) for a {@link Callback}
 * @param threads how many have a readable chunk
 * @param chunks how many are readable
 * @param topics those that have notes
 * @param noteCode the return addresses in notes
 */
public record Survey(
        List<Shape> sites,
        List<Loss> losses,
        int threads,
        long chunks,
        Set<Note.Topic> topics,
        Set<CodeAddress> noteCode)
        implements Serializable {}
