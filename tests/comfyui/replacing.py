"""What a person does when a stored workflow has a node that has been replaced."""

import re

REPLACED = ("GTLToVACE", "GTLToUni3C", "GTLToFunCamera", "GTLToWanMove", "GTLToATI")


def replaced_in_page(page):
    """Presses the front end's own button, in the list of the open workflow's errors."""
    panel, button = "Comfy.RightSidePanel.IsOpen", page.get_by_role("button", name=re.compile("^Replace (Node|All)"))
    page.get_by_role("button", name=re.compile("(see|show|view) (errors|missing|details)", re.I)).first.click()
    button.first.click()
    page.wait_for_function("(old) => app.graph.nodes.every(({ type }) => !old.includes(type))", arg=list(REPLACED))
    page.evaluate("(panel) => app.extensionManager.setting.set(panel, false)", panel)
