"""HTTP and MCP, for outside agents. Both are derived from the functions' declarations."""
