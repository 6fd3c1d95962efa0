# make [BUILD=dir]    builds what `acct cc` needs: the hooks and the scripts, all in one folder

BUILD ?= ../build/exact
SHORTCUTS ?= 1
WARNINGS ?= -Wall -Wextra -Wshadow -Wstrict-prototypes
# These go into the user's program, so they take neither CFLAGS nor a sanitizer. Without debug information of their
# own, they add no source files to a recording.
FLAGS = -std=c11 -D_GNU_SOURCE -DACCT_SHORTCUTS=$(SHORTCUTS) -O2 -fPIC -fvisibility=hidden -fexceptions \
    -fno-optimize-sibling-calls $(WARNINGS)

OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard *.c)) $(BUILD)/wide-atomics.o
SCRIPTS = $(addprefix $(BUILD)/,acct-cc compile-step declared.awk instrument.awk harmless.txt hooks.specs)

.PHONY: all install lint
all: $(BUILD)/libacct-hooks.a $(SCRIPTS)

$(BUILD)/libacct-hooks.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/hooks.o: FLAGS += -foptimize-sibling-calls -falign-functions=64

$(BUILD)/%.o: %.c $(wildcard *.h) Makefile | $(BUILD)
	$(CC) $(FLAGS) -c $< -o $@

$(BUILD)/wide-atomics.o: atomics.c $(wildcard *.h) Makefile | $(BUILD)
	$(CC) $(FLAGS) -DWIDE -c $< -o $@

$(SCRIPTS): $(BUILD)/%: % | $(BUILD)
	cp $< $@

$(BUILD):
	mkdir -p $@

install: all
	mkdir -p "$(DESTDIR)$(PREFIX)/lib/acct/exact"
	cp $(BUILD)/libacct-hooks.a $(SCRIPTS) "$(DESTDIR)$(PREFIX)/lib/acct/exact"

lint:
	clang-format --dry-run -Werror *.c *.h
	shellcheck acct-cc compile-step
