/** Sets up what every page of the admin has. */
import { sendFormsOnce } from "../site/navigation.js";

sendFormsOnce();
