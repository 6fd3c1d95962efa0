# make [BUILD=dir] [SANITIZE=1]    builds libacct.so and acct-record
# make SHORTCUTS=0                 leaves out what only saves time or space, for a test of on against off
# make install [PREFIX=dir]
# make lint

BUILD ?= build
PREFIX ?= /usr/local
SHORTCUTS ?= 1
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes
FLAGS = -std=c11 -D_GNU_SOURCE -DACCT_SHORTCUTS=$(SHORTCUTS) -Iinclude -fPIC -fvisibility=hidden \
    -fasynchronous-unwind-tables -pthread $(WARNINGS)
ifdef SANITIZE
FLAGS += -fsanitize=address,undefined -fno-sanitize-recover=all
else
# The unwinder is linked in, so that the library needs only libc.
LIBRARY_FLAGS = -static-libgcc -Wl,-z,defs
endif

# Constructors run in this order.
SOURCES = $(sort $(wildcard src/*/*.c))
LIBRARY = $(filter-out src/launcher/%,$(SOURCES))
LAUNCHER = src/launcher/launcher.c src/core/executable.c src/core/file_names.c src/core/run.c src/counters/interval.c
PROBES = $(BUILD)/acct-calibrate $(BUILD)/acct-locate
TEST_SOURCES = ../testdata/standin/*.[ch] ../testdata/collector/*.c ../testdata/collector/*.cpp

.PHONY: exact all install lint clean
all: $(BUILD)/libacct.so $(BUILD)/acct-record exact $(PROBES)

exact:
	$(MAKE) -C exact BUILD="$(if $(filter /%,$(BUILD)),,../)$(BUILD)/exact" WARNINGS="$(WARNINGS)"

# nodelete: exit handlers and thread destructors point into the library. now: no lazy binding in a signal handler.
$(BUILD)/libacct.so: $(LIBRARY:%.c=$(BUILD)/%.o)
	$(CC) $(FLAGS) $(CFLAGS) $(LDFLAGS) $(LIBRARY_FLAGS) -shared -Wl,-soname,libacct.so,-z,nodelete,-z,now $^ -ldl -o $@

$(BUILD)/acct-record: $(LAUNCHER:%.c=$(BUILD)/%.o)
	$(CC) $(FLAGS) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(PROBES): $(BUILD)/acct-%: calibration/%.c include/acct.h Makefile
	@mkdir -p $(BUILD)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $< -ldl -o $@

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

install: all
	install -D -m 755 $(BUILD)/libacct.so "$(DESTDIR)$(PREFIX)/lib/libacct.so"
	install -D -m 755 $(BUILD)/acct-record "$(DESTDIR)$(PREFIX)/bin/acct-record"
	install -D -m 755 -t "$(DESTDIR)$(PREFIX)/bin" $(PROBES)
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include" include/acct.h include/acct.f90
	$(MAKE) -C exact install BUILD="$(if $(filter /%,$(BUILD)),,../)$(BUILD)/exact" PREFIX="$(PREFIX)"

lint:
	$(MAKE) -C exact lint
	clang-format --dry-run -Werror $(SOURCES) $(wildcard src/*/*.h include/*.h calibration/*.c)
	clang-format --dry-run -Werror --style=file:.clang-format $(wildcard $(TEST_SOURCES))
	$(MAKE) BUILD=$(BUILD)-lint WARNINGS="$(WARNINGS) -Werror"

clean:
	rm -rf $(PROBES) $(BUILD)/src $(BUILD)/libacct.so $(BUILD)/acct-record $(BUILD)/exact/*

-include $(SOURCES:%.c=$(BUILD)/%.d)
