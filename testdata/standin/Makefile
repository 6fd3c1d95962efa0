# make BUILD=dir [RUNTIME=nvhpc|cray|clacc]

BUILD ?= build
RUNTIME ?= nvhpc
NAME_nvhpc = acchost
NAME_cray = crayacc
NAME_clacc = acc2omp
NAME = $(or $(NAME_$(RUNTIME)),$(error RUNTIME must be nvhpc, cray or clacc))
SOURCES = $(wildcard *.c)

$(BUILD)/libgomp.spec: $(SOURCES) standin.h Makefile
	@mkdir -p $(BUILD)
	$(CC) -std=c11 -D_GNU_SOURCE -DRUNTIME_$(RUNTIME) -O2 -g -Wall -Wextra -Werror -fPIC -shared -pthread \
	    -Wl,-soname,lib$(NAME).so $(SOURCES) -ldl -o $(BUILD)/lib$(NAME).so
	printf '*link_gomp:\n%s -rpath %s -l$(NAME)\n' \
	    "$$(nm -D $(BUILD)/lib$(NAME).so | sed -n 's/.* T __wrap_/--wrap=/p' | tr '\n' ' ')" $(abspath $(BUILD)) > $@
