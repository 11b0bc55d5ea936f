// The same tests, through the official client of the protocol that has no `initialize`.
import { useModernClient } from '../../../helpers/mcp-client.js';

useModernClient();
await import('./mcp.test.js');
