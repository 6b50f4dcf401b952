//! The runtimes that `irheat cc` links in, with each kind of link.

use crate::recipe::Project;

/// Runs `script` with `$CC` as a classic and as a contextual wrapper.
#[track_caller]
fn assert_both_kinds_count(script: &str) {
    for roots in ["", "--root run"] {
        let project = Project::of_two_sources();
        project.run(&format!(
            "CC='irheat cc {roots} -- clang -O2 -Werror'\n{script}"
        ));
        project.assert_one_run();
    }
}

#[test]
fn a_shared_library_has_a_profile_of_its_own() {
    assert_both_kinds_count(
        "$CC -fPIC -shared -Wl,-z,defs classify.c -o libclassify.so
         $CC app.c -L. -lclassify -rdynamic -o app
         LD_LIBRARY_PATH=. ./app",
    );
}

#[test]
fn partial_links_get_no_runtime() {
    assert_both_kinds_count(
        "$CC -r classify.c -o one.o; $CC -c app.c; $CC -r app.o -o two.o
         $CC one.o two.o -o app; ./app",
    );
}

#[test]
fn a_static_link_takes_a_language_flag_and_assembly() {
    assert_both_kinds_count(
        "echo '.section .note.GNU-stack' > empty.s
         $CC -static empty.s -x c app.c classify.c -o app; ./app",
    );
}

#[test]
fn link_time_optimization_keeps_the_counters() {
    assert_both_kinds_count(
        "$CC -flto -c app.c classify.c; $CC -flto app.o classify.o -o app; ./app",
    );
}

#[test]
fn a_module_is_followed_through_intermediate_files() {
    let project = Project::of_two_sources();
    for flag in ["-fno-integrated-as", "-save-temps", ""] {
        project.run(&format!("irheat cc -- clang -O2 {flag} -c app.c"));
        assert_eq!(project.kept(), ["app"], "{flag}");
    }
}

#[test]
fn a_plugin_keeps_counting_when_it_is_loaded_again() {
    let project = Project::of_two_sources();
    project.write(
        "host.c",
        r#"#include <dlfcn.h>
           int main(void) {
             for (int n = 0; n < 5; n++) {
               void *plugin = dlopen("./plugin.so", RTLD_NOW);
               ((void (*)(int))dlsym(plugin, "classify"))(n);
               dlclose(plugin);
             }
           }"#,
    );
    project.run(
        "irheat cc --root classify -- clang -O2 -fPIC -shared classify.c -o plugin.so
         clang host.c -ldl -o host; ./host",
    );
    assert_eq!(project.drawn("irheat-out", "classify"), [2, 5, 5]);
}
