package dev.reprise.app.window;

import dev.reprise.views.scene.CameraModel;
import dev.reprise.views.scene.SceneView;
import dev.reprise.views.scene.SceneViewModel;
import dev.reprise.views.theme.Palette;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;

/** The scene's content and commands. */
final class SceneTab {
  private static final double ZOOM = 1.4;

  private SceneTab() {}

  static void fill(View view, SceneViewModel model, ObservableValue<Palette> palette) {
    SceneView scene = new SceneView(model, palette);
    CameraModel camera = model.camera();
    model.shownProperty().bind(view.showing);
    view.setContent(scene);
    view.setSuitability(_ -> model.drawsSelection() ? 2 : 0);
    view.command("Go to where the trajectories part", model::goToParting);
    view.command("Go to where the trajectories are farthest apart", model::goToWorst);
    view.command("Choose the trajectories to compare", scene::chooseComparison);
    view.command("Show or hide layers", scene::chooseLayers);
    view.command("Choose the fixed frame", scene::chooseFrame);
    view.command("View in 3D", camera::toggleTilt).keys("3").onWhile(() -> !camera.isFromAbove());
    view.command("Fit the scene", camera::fitAll).keys("0");
    toggle(view, "Follow the robot", camera.followingProperty()).keys("R");
    view.command("Measure a distance", scene::toggleMeasuring)
        .keys("M")
        .onWhile(camera.measuringProperty()::get);
    toggle(view, "Colour points by distance from the other run", model.showsDistancesProperty());
    view.command("Zoom the scene in", () -> camera.zoom(ZOOM)).ownKeys("+");
    view.command("Zoom the scene out", () -> camera.zoom(1 / ZOOM)).ownKeys("-");
    view.command("Pan the scene", scene::focusPicture).ownKeys("Arrows");
    view.command("Orbit the scene", scene::focusPicture).ownKeys("Shift+Arrows");
    view.command("Copy the scene as a picture", scene::copyPicture).ownKeys("Ctrl+C");
  }

  private static Command toggle(View view, String name, BooleanProperty on) {
    return view.command(name, () -> on.set(!on.get())).onWhile(on::get);
  }
}
