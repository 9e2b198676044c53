//! A store whose every use is shown to the witness, if there is one.

use std::io;
use std::sync::Arc;

use super::store::Store;
use super::witness::{self, Witness};

#[derive(Clone, Debug)]
pub(crate) struct WitnessedStore {
    store: Store,
    pub witness: Option<Arc<dyn Witness>>,
}

impl From<Store> for WitnessedStore {
    fn from(store: Store) -> WitnessedStore {
        WitnessedStore { store, witness: None }
    }
}

impl WitnessedStore {
    fn witness(&self) -> Option<Arc<dyn Witness>> {
        self.witness.clone().or_else(witness::current)
    }

    pub fn over(self, older: WitnessedStore) -> WitnessedStore {
        WitnessedStore { store: Store::Layered(Arc::new([self.store, older.store])), ..self }
    }

    pub fn read_bytes(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        let real = || self.store.read_bytes(key);
        self.witness().map_or_else(real, |witness| witness.read(key, &real))
    }

    pub fn read(&self, key: &str) -> io::Result<Option<String>> {
        let text = self.read_bytes(key)?.map(String::from_utf8).transpose();
        text.map_err(|_| io::Error::other("it is not UTF-8 text"))
    }

    pub fn contains(&self, key: &str) -> bool {
        match self.witness() {
            Some(_) => matches!(self.read_bytes(key), Ok(Some(_))),
            None => self.store.contains(key),
        }
    }

    pub fn write(&self, key: &str, text: &str) -> io::Result<()> {
        self.change(key, Some(text.as_bytes()), &|| self.store.write(key, text))
    }

    pub fn remove(&self, key: &str) -> io::Result<()> {
        self.change(key, None, &|| self.store.remove(key))
    }

    pub fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        self.change(to, self.read_bytes(from)?.as_deref(), &|| self.store.copy(from, to))
    }

    fn change(
        &self,
        key: &str,
        value: Option<&[u8]>,
        real: &dyn Fn() -> io::Result<()>,
    ) -> io::Result<()> {
        self.witness().map_or_else(real, |witness| witness.change(key, value, real))
    }

    pub fn describe(&self, key: &str) -> String {
        self.store.describe(key)
    }
}
