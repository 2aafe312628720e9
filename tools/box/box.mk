# The generator holds a whole libtcc, whose names must not meet those of the native one.
$(call objects,tools/box/generator.c): tools/box/generator.c $(LIBTCC)/config.h | name-missing-packages
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(FOREIGN_FLAGS) -fno-strict-aliasing -MD -MP -c $< -o $@
	$(OBJCOPY) --wildcard $(patsubst %,--keep-global-symbol='%',box_generate $(SYSTEM_SYMBOLS)) $@

# A fused multiply and add would round differently from one processor to another.
$(call objects,tools/box/maths.c): PROJECT_FLAGS += -ffp-contract=off
