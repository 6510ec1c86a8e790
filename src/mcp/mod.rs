//! The MCP server, and its transport on standard input and output. The HTTP service mounts it at `/mcp`.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command line serves on its standard streams"))]

mod answer;
mod arguments;
pub(crate) mod live;
mod members;
pub(crate) mod message;
mod parcel;
mod queue;
mod size;
pub(crate) mod stdio;
mod view;

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CustomRequest, CustomResult, ErrorCode, Implementation,
    InitializeRequestParams, InitializeResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
    ReadResourceRequestParams, ReadResourceResponse, ServerCapabilities, ServerConfig, SubscriptionFilter,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};

use crate::diagnostics::Quoted;
use crate::engine::catalog::RENDER_UI;
use crate::engine::{ToolForm, ToolFormat};
use crate::reading::json::MAX_PAYLOAD_BYTES;
use crate::service::hosting::{Caller, Service};
use crate::service::{Facade, Failure};
use answer::ClientDisplay;
use arguments::Arguments;
use live::LiveView;

/// Room for the largest payload from a client that escapes all that is not ASCII.
pub(crate) const MAX_MESSAGE_BYTES: usize = 4 * MAX_PAYLOAD_BYTES;

/// One client's server. The service holds its config, its limits and the news of a reload.
#[derive(Clone)]
pub(crate) struct Server {
    pub service: Service,
    profile: Option<Arc<str>>,
    /// Where the client reaches the service, if it came over HTTP.
    base: Option<String>,
    live: Option<Arc<LiveView>>,
    form: ToolForm,
    /// Those of the one call that it serves, if it came over HTTP.
    pub arguments: Option<Arguments>,
    /// Whether the transport holds a slot and a worker for the message.
    has_worker: bool,
}

impl Server {
    /// The server for a message from `caller`, who reaches the service at the address `base`.
    pub fn for_one_message(caller: &Caller, base: String, form: ToolForm) -> Self {
        let (service, profile) = (caller.service.clone(), caller.profile.clone());
        Self { service, profile, base: Some(base), live: None, form, arguments: None, has_worker: false }
    }

    /// The same server, for a transport that has taken a worker for it.
    pub fn on_worker(self) -> Self {
        Self { has_worker: true, ..self }
    }

    /// Over HTTP, nothing of a handshake is remembered.
    fn is_stateless(&self) -> bool {
        self.base.is_some()
    }

    /// None once a reload has removed the profile.
    fn facade(&self) -> Option<Facade> {
        self.service.0.policy.borrow().profile(self.profile.as_deref()).map(|access| access.facade.clone())
    }

    /// A profile changes nothing of the view.
    fn engine(&self) -> crate::engine::Engine {
        self.service.engine()
    }

    /// Runs `work` off the async threads. A request that is cancelled, or whose client goes, loses its turn.
    async fn run<T: Send + 'static>(
        &self,
        context: &RequestContext<RoleServer>,
        work: impl FnOnce(&Caller) -> T + Send + 'static,
    ) -> Result<T, ErrorData> {
        let access = self.service.0.policy.borrow().profile(self.profile.as_deref()).cloned();
        let access = access.ok_or_else(|| ErrorData::invalid_request("this token's profile no longer exists", None))?;
        let failure = |failure: Failure| ErrorData::internal_error(failure.message, None);
        if self.has_worker {
            let caller = Caller::without_slot(&self.service, access);
            return tokio::task::spawn_blocking(move || work(&caller)).await.map_err(|_| failure(Failure::internal()));
        }
        let job = Caller::admit(&self.service, access).map_err(failure)?.run(work);
        let cancelled = || ErrorData::internal_error("the request was cancelled", None);
        context.ct.run_until_cancelled(job).await.ok_or_else(cancelled)?.map_err(failure)
    }

    /// Calls `announce` after each reload that changes the tools, until the server stops or it returns false.
    async fn follow_tools<F: Future<Output = bool>>(&self, announce: impl Fn() -> F) {
        let mut reloads = self.service.0.policy.subscribe();
        let tools = || self.facade().map(|facade| facade.tools(ToolFormat::Mcp, self.form));
        let mut known = tools();
        while known.is_some() && self.service.0.stopping.run_until_cancelled(reloads.changed()).await.is_some() {
            if std::mem::replace(&mut known, tools()) != known && !announce().await {
                break;
            }
        }
    }

    fn display(&self, context: &RequestContext<RoleServer>) -> ClientDisplay {
        if self.is_stateless() && context.meta.client_capabilities().is_none() {
            return ClientDisplay::Unknown;
        }
        match context.client_capabilities().is_some_and(|capabilities| view::is_supported(&capabilities)) {
            true => ClientDisplay::Apps,
            false => ClientDisplay::TextOnly,
        }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities =
            ServerCapabilities::builder().enable_tools().enable_tool_list_changed().enable_resources().build();
        capabilities.extensions = Some([(view::EXTENSION.to_owned(), Default::default())].into());
        let mut info = ServerConfig::new(capabilities);
        info.server_info = Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        info.instructions = self.facade().map(|facade| facade.prompt());
        info
    }

    async fn initialize(
        &self,
        request: InitializeRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<InitializeResult, ErrorData> {
        let mut info = self.negotiate_initialize(&request)?;
        // A client that shakes hands hears of changes only within a session.
        info.capabilities.tools.get_or_insert_default().list_changed = Some(!self.is_stateless());
        Ok(info)
    }

    async fn on_initialized(&self, NotificationContext { peer, .. }: NotificationContext<RoleServer>) {
        self.follow_tools(|| async { peer.notify_tool_list_changed().await.is_ok() }).await;
    }

    fn accepted_subscription_filter(&self, requested: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        // rmcp narrows it to the capabilities.
        Some(requested.clone())
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let is_wanted = context.accepted().tools_list_changed == Some(true);
        let announce = || async { !is_wanted || context.sink().notify_tool_list_changed().await.is_ok() };
        context.request_context().ct.run_until_cancelled(self.follow_tools(announce)).await;
        Ok(())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let uri = view::uri(&self.engine());
        let define = |mut tool: Value| {
            if tool["name"] == RENDER_UI {
                // Older hosts know only the flat key.
                tool["_meta"] = json!({ "ui": { "resourceUri": uri }, "ui/resourceUri": uri });
            }
            serde_json::from_value(tool).expect("the definitions are in MCP's format")
        };
        let form = self.form;
        let tools = self.run(&context, move |caller| caller.facade.tools(ToolFormat::Mcp, form)).await?;
        Ok(ListToolsResult::with_all_items(tools.into_iter().map(define).collect()))
    }

    async fn call_tool(
        &self,
        CallToolRequestParams { name, .. }: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (server, display) = (self.clone(), self.display(&context));
        let arguments = context.extensions.get().or(self.arguments.as_ref()).cloned().unwrap_or_default();
        let result = self.run(&context, move |caller| server.answer(caller, display, &name, &arguments));
        result.await?.map(Into::into).map_err(|unknown| ErrorData::invalid_params(unknown.message, None))
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(vec![view::listing(&self.engine())]))
    }

    async fn read_resource(
        &self,
        ReadResourceRequestParams { uri, .. }: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let unknown = || ErrorData::resource_not_found(format!("there is no resource {}", Quoted(&uri)), None);
        view::read(&uri, &self.engine()).map(Into::into).ok_or_else(unknown)
    }

    /// rmcp also sends here a method that it knows, when the parameters do not fit.
    async fn on_custom_request(
        &self,
        CustomRequest { method, .. }: CustomRequest,
        _: RequestContext<RoleServer>,
    ) -> Result<CustomResult, ErrorData> {
        Err(match method.as_str() {
            "tools/call" => ErrorData::invalid_params("tools/call takes a name, and arguments as an object", None),
            "resources/read" => ErrorData::invalid_params("resources/read takes a uri", None),
            _ => ErrorData::new(ErrorCode::METHOD_NOT_FOUND, format!("there is no method {}", Quoted(&method)), None),
        })
    }
}
