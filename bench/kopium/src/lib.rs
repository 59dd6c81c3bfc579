//! prometheus-operator's types from kopium or from schemaweld, with the JSON codec of each kind's spec instantiated.

include!("../../rust/roots.rs");

macro_rules! specs {
    ($($name:ident: $version:ident::$spec:ident,)*) => {
        $(
            #[cfg(feature = "schemaweld")]
            root!($name, ours::monitoring::$version::$spec, json);
            #[cfg(feature = "kopium")]
            root!($name, crate::by_kopium::$name::$spec, json);
        )*
    };
}

#[cfg(feature = "kopium")]
#[allow(warnings, clippy::all)]
#[path = "../../../target/bench/kopium/mod.rs"]
pub mod by_kopium;

specs! {
    alertmanagers: v1::AlertmanagerSpec,
    podmonitors: v1::PodMonitorSpec,
    probes: v1::ProbeSpec,
    prometheusagents: v1alpha1::PrometheusAgentSpec,
    prometheuses: v1::PrometheusSpec,
    prometheusrules: v1::PrometheusRuleSpec,
    scrapeconfigs: v1alpha1::ScrapeConfigSpec,
    servicemonitors: v1::ServiceMonitorSpec,
    thanosrulers: v1::ThanosRulerSpec,
}
