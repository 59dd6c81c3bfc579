use super::*;

#[test]
fn rewrites_what_a_library_lacks() {
    for (written, rewritten) in [
        ("self.a in [1.5, -2e-3] // why\n && r'\\' != '\\'.?'", r"self.a in [1.5, -2e-3]&&r'\'!='\'.?'"),
        ("self.?a.b[0].orValue(c[1]).d", "self.__at('a').__at('b').__at(0).orValue(c[1]).d"),
        ("has(self.?a.b) && has(self.c)", "self.__at('a').__at('b').hasValue()&&has(self.c)"),
        ("[?self[?'a'], 1]", "[(self.__at('a')), optional.of(1)].unwrapOpt()"),
        ("self.map(x, x > 0, x)", "self.map(x, x>0, x)"),
        ("self.all(k, v, k != v)", "self.__entries().all(__e, [__e[0]].map(k, [__e[1]].map(v, k!=v)[0])[0])"),
    ] {
        assert_eq!(rewrite(written).unwrap().text, rewritten);
    }
}

#[test]
fn finds_old_self_only_as_a_variable() {
    assert!(rewrite("self == oldSelf").unwrap().reads_old_self);
    assert!(!rewrite("self.oldSelf == 'oldSelf'").unwrap().reads_old_self);
}

#[test]
fn refuses_what_it_cannot_evaluate() {
    assert!(rewrite("math.greatest(self) > 1").is_err_and(|why| why.contains("`greatest`")));
    for broken in ["", "(self", "self]", "'open", "a, b", &"(".repeat(100_000)] {
        assert!(rewrite(broken).is_err());
    }
}

#[test]
fn a_field_path_becomes_a_pointer() {
    assert_eq!(field_pointer(".spec.labels['a.b/c'].max-age").unwrap(), "/spec/labels/a.b~1c/max-age");
    assert_eq!(field_pointer("spec"), None);
}
