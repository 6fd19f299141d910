import type { ComponentType, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "./controls.js";
import { common } from "./messages.js";
import { Headline } from "./screen.js";

/** A screen whose code is fetched only when it is opened. */
export function lazyScreen<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => VNode {
  return (props) => {
    const [{ Screen, hasFailed }, setState] = useState<{ Screen?: ComponentType<Props>; hasFailed?: true }>({});
    useEffect(
      () =>
        void load().then(
          (loaded) => setState({ Screen: loaded }),
          () => setState({ hasFailed: true }),
        ),
      [],
    );
    if (Screen) return <Screen {...props} />;
    return (
      <div class="column centred">
        <Headline title={hasFailed ? common.notLoaded : common.loading} />
        {hasFailed && (
          <Button look="primary" onPress={() => location.reload()}>
            {common.reload}
          </Button>
        )}
      </div>
    );
  };
}
