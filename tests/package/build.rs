fn main() -> Result<(), schemaweld::Error> {
    schemaweld::Generator::new().input("schemas").build_script("schemas.rs", &[])
}
