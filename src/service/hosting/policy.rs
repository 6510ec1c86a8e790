//! One config with its profiles, and the tokens that select among them.

use std::sync::Arc;

use hmac::digest::CtOutput;
use sha2::{Digest, Sha256};

use super::{Settings, SetupError};
use crate::diagnostics::Quoted;
use crate::service::{Facade, Failure, FailureKind};
use crate::values::Config;

pub(crate) struct Policy {
    /// The config itself.
    pub base: Access,
    /// By the token's digest, so that comparing takes the same time whatever a token's length.
    by_token: Vec<(CtOutput<Sha256>, Access)>,
}

/// What a caller may do.
#[derive(Clone)]
pub(crate) struct Access {
    pub facade: Facade,
    pub profile: Option<Arc<str>>,
}

impl Policy {
    pub(super) fn new(config: Config, settings: &Settings) -> Result<Self, SetupError> {
        let mut facade = Facade::new(config.clone());
        if settings.data_files.is_some() {
            facade.engine = facade.engine.offering_datasets("file name");
            facade.engine.shelf.clone_from(&settings.data_files);
        }
        let mut policy = Self { base: Access { facade, profile: None }, by_token: Vec::new() };
        for token in &settings.tokens {
            policy
                .add(token, policy.base.clone(), settings)
                .map_err(|fault| SetupError::new(format_args!("a token {fault}")))?;
        }
        for (name, profile) in &config.profiles {
            let facade = Facade::new(config.for_profile(name).expect("the name is a profile's"));
            let token = std::env::var(&profile.token_env).unwrap_or_default();
            policy.add(&token, Access { facade, profile: Some(name.as_str().into()) }, settings).map_err(|fault| {
                SetupError::new(format_args!("profile {}: the token in {} {fault}", Quoted(name), profile.token_env))
            })?;
        }
        Ok(policy)
    }

    fn add(&mut self, token: &str, access: Access, settings: &Settings) -> Result<(), &'static str> {
        let token = token.trim();
        if token.is_empty() {
            return Err("is empty or not set");
        }
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("holds a space or a character that is not ASCII");
        }
        if settings.link_key.as_deref() == Some(token) {
            return Err("is also the link key, so its holder could sign links of any profile");
        }
        if self.access_for(token).is_some_and(|other| other.profile != access.profile) {
            return Err("is already in use; each profile needs its own");
        }
        self.by_token.push((Sha256::digest(token).into(), access));
        Ok(())
    }

    pub(super) fn needs_token(&self) -> bool {
        !self.by_token.is_empty()
    }

    /// What a request's token gives access to.
    pub(crate) fn identify(&self, token: Option<&str>) -> Result<&Access, Failure> {
        if !self.needs_token() {
            return Ok(&self.base);
        }
        let refusal = |detail| Failure::new(FailureKind::Unauthorized, detail);
        let token = token.ok_or_else(|| refusal("send a token in the header \"Authorization: Bearer TOKEN\""))?;
        self.access_for(token.trim()).ok_or_else(|| refusal("the bearer token is not one of this service's"))
    }

    /// The named profile, or with no name the config itself.
    pub(crate) fn profile(&self, name: Option<&str>) -> Option<&Access> {
        let profiles = self.by_token.iter().map(|(_, access)| access);
        profiles.chain([&self.base]).find(|access| access.profile.as_deref() == name)
    }

    fn access_for(&self, token: &str) -> Option<&Access> {
        let digest = CtOutput::new(Sha256::digest(token));
        self.by_token.iter().find(|(known, _)| *known == digest).map(|(_, access)| access)
    }
}
